"""Make the table of verb forms, from LemmInflect's lexicon."""

from collections.abc import Iterable

from lemminflect import getAllInflections, getAllLemmas


def verb_rows(words: Iterable[str]) -> list[str]:
    """A row for each verb among the words: base, third person, participle, other forms.

    A form that two verbs share belongs to the later row. Rows of verbs that are themselves a form of another verb
    ("found", "bound") come first, so that the commoner reading wins.
    """
    bases = {base for word in words if word.isalpha() for base in getAllLemmas(word, "VERB").get("VERB", ())}
    rows = []
    for base in sorted(bases, key=lambda base: (getAllLemmas(base, "VERB").get("VERB") == (base,), base)):
        forms = getAllInflections(base, "VERB")
        if "VBZ" in forms and "VBD" in forms:
            main = [base, forms["VBZ"][0], forms.get("VBN", forms["VBD"])[0]]
            others = sorted({form for group in forms.values() for form in group} - set(main))
            if all(form.isalpha() for form in main):
                rows.append(" ".join(main + [form for form in others if form.isalpha()]))
    return rows


def plain_verbs(bases: Iterable[str]) -> list[str]:
    """Those that are never a noun or an adjective."""
    return [base for base in bases if set(getAllLemmas(base)) == {"VERB"}]
