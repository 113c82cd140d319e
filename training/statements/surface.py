"""Rules over the mentions and the words between them, for what the parser often gets wrong: titles and lists.

A sentence is written as a line in which a mention is one capital: M for a means, T for a task, X for a noun that is
neither, and N for any other. Articles, adjectives and abbreviations in brackets are left out.
"""

import re
from collections.abc import Iterator, Mapping

from spacy.tokens import Span, Token

from relstore.mentions.plurals import singular
from training.statements import words as known
from training.statements.syntax import Claim, is_negated, lemma

ANY = "[MTXN]"
LIST = rf"{ANY}(?:(?: , {ANY})*(?: ,)? (?:and|or|&) {ANY})?"
LOOSE_LIST = rf"{ANY}(?:(?: ,| , and| , or| and| or) {ANY})*"
LONG_LIST = rf"{ANY}(?: , {ANY})*(?: ,)? (?:and|or) {ANY}(?= [.,;)])"
START = r"(?:^|(?<=[:?] )|(?<=towards )|(?<=toward ))"
WHOLE = r"(?! of| \()"  # "for the detection of ..." is not yet the whole purpose
KIND = "is a kind of"

# Each has a pattern with a subject `s`, a trigger `t` and an object `o`, then its frame and trust.
IN_TITLES = [
    (rf"{START}(?P<s>[MTN]) (?P<t>for) (?P<o>{LIST}){WHOLE}", "is used for", 0.92),
    (rf"{START}(?P<s>[MTN]) (?:with|using|via|based on) {ANY} (?P<t>for) (?P<o>{LIST}){WHOLE}", "is used for", 0.85),
    (rf"(?:using|leveraging|exploiting|learning) (?P<s>{LIST}) (?P<t>for) (?P<o>{LIST}){WHOLE}", "is used for", 0.92),
    (rf"{START}(?P<s>[MTN])(?: (?:in|for|on|from) {ANY})* (?P<t>using|via) (?P<o>{LIST}){WHOLE}", "uses", 0.92),
    (rf"{START}(?P<s>[MT])(?: (?:in|for|on|from) {ANY})* (?P<t>with|through) (?P<o>{LIST}){WHOLE}", "uses", 0.88),
    (rf"{START}(?P<s>N) (?P<t>with|through) (?P<o>M){WHOLE}", "uses", 0.85),
    (rf"(?P<s>T) (?P<t>in|on|from) (?P<o>N){WHOLE}", "is applied to", 0.75),
]
AFTER_NAMES = [
    (r"^(?P<s>[MTXN]) (?P<t>[:–—-]) (?P<o>M)(?! (?:and|,))", KIND, 0.88),
    (rf"^(?P<s>[MTXN]) [:–—-] [MTN] (?P<t>for) (?P<o>{LIST}){WHOLE}", "is used for", 0.92),
]
ANYWHERE = [
    (rf"(?<!of )(?P<s>M) (?P<t>for) (?P<o>{LIST}){WHOLE}", "is used for", 0.82),
    (rf"(?<!of )(?P<s>N) (?P<t>for) (?P<o>T){WHOLE}", "is used for", 0.8),
    (rf"(?<!of )(?<!for )(?P<s>M) (?P<t>with) (?P<o>M){WHOLE}", "uses", 0.75),
    (rf"(?<!of )(?<!for )(?P<s>M) (?P<t>based) on (?P<o>{LIST}){WHOLE}", "is {ed} on", 0.88),
    (rf"(?P<s>[MN]) (?P<t>plus|in combination with) (?P<o>[MN]){WHOLE}", "is combined with", 0.85),
]
AFTER_PLURALS = [
    (rf"(?P<o>{ANY}) [(,] (?P<t>e\.g\.?|eg|namely|especially|particularly)(?: [.,:])* (?P<s>{LOOSE_LIST})", KIND, 0.88),
    (rf"(?P<o>{ANY}) (?P<t>[(:]) (?P<s>{LONG_LIST})", KIND, 0.88),
    (rf"(?P<o>{ANY}) (?:[(,] )?such (?P<t>as) (?P<s>{LOOSE_LIST}){WHOLE}", KIND, 0.8),
]
AFTER_COLLECTIONS = [(rf"(?P<s>M) (?P<t>of) (?P<o>[NX]){WHOLE}", "consists of", 0.85)]


def of_sentence(sentence: Span, mentions: Mapping[int, tuple[Span, Token]], title: bool) -> Iterator[Claim]:
    """`mentions` has the span and head of the mention that starts at each token."""
    symbols = list(_symbols(sentence, mentions))
    line, at = "", {}
    for symbol, token in symbols:
        at[len(line)] = token
        line += symbol + " "
    named = title and bool(symbols) and sum(map(str.isupper, symbols[0][1].text)) > 1 and symbols[0][1].i == 0
    for rules in (ANYWHERE, AFTER_PLURALS, AFTER_COLLECTIONS, IN_TITLES * title, AFTER_NAMES * named):
        for pattern, frame, trust in rules:
            for found in re.finditer(pattern, line):
                subjects, things = (
                    [at[place] for place in range(*found.span(group)) if line[place].isupper()] for group in "so"
                )
                if found.start("t") not in at or (rules is AFTER_PLURALS and not _is_class(things[0])):
                    continue
                if rules is AFTER_COLLECTIONS and not (
                    lemma(subjects[0]) in known.COLLECTIONS and _is_class(things[0])
                ):
                    continue
                trigger = at[found.start("t")]
                for subject in subjects:
                    for thing in things:
                        if lemma(thing) not in known.NO_END | known.TIMES | {"application"}:
                            yield Claim(subject, frame, trigger, thing, trust, is_negated(trigger, [subject]), False)


def _is_class(noun: Token) -> bool:
    return noun.tag_ in ("NNS", "NNPS") and lemma(noun) not in known.NO_KIND


def _symbols(sentence: Span, mentions: Mapping[int, tuple[Span, Token]]) -> Iterator[tuple[str, Token]]:
    place, doc = sentence.start, sentence.doc
    while place < sentence.end:
        token = doc[place]
        if place in mentions:
            span, head = mentions[place]
            yield _letter(head), head
            place = span.end + (3 if re.fullmatch(r"\(\w+\)", doc[span.end : span.end + 3].text) else 0)
            continue
        if not token.is_space and (token.tag_ not in ("DT", "JJ") or token.lower_ in ("no", "such")):
            yield token.lower_, token
        place += 1


def _letter(head: Token) -> str:
    forms = {head.lower_, singular(head.lower_)}
    for letter, nouns in (("T", known.TASKS), ("M", known.MEANS), ("X", known.NO_MEANS)):
        if forms & nouns:
            return letter
    return "N"
