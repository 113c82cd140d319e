"""Read a list of terms: plain lines, SKOS or OBO, known by content. Nothing that a file points to is fetched."""

import csv
import io
import logging
import re
from collections.abc import Iterator
from pathlib import Path

from relstore.errors import RelstoreError
from relstore.text.decoding import read_text

Pairs = Iterator[tuple[str, str]]
NAME_HEADING = re.compile(r"(pref(erred)?[ _]?)?(terms?|names?|labels?|entity|concept)", re.IGNORECASE)
SYNONYM_HEADING = re.compile(r"((synonym|variant|abbreviation|alt[ _]?label)s?|alias(es)?)[ _]?\d*|", re.IGNORECASE)
OBO_STANZA = re.compile(r"^\[(\w+)\][ \t]*$", re.MULTILINE)
OBO_NAME = re.compile(r"^name:((?:\\.|(?!\s!|\s\{).)*)", re.MULTILINE)
# Only an exact synonym names the same thing. One with no scope is "related", by the format's rules.
OBO_SYNONYM = re.compile(
    r'^(?:synonym:\s*"((?:\\.|[^"\\])*)"\s+EXACT\b|exact_synonym:\s*"((?:\\.|[^"\\])*)")', re.MULTILINE
)
TURTLE = re.compile(r"^\s*(?:@?(?:prefix\s+[\w.-]*:|base)\s*<|<\w+:[^>\s]*>\s+(?:<|a\s))", re.MULTILINE | re.IGNORECASE)


def read_terms(path: str | Path) -> list[tuple[str, str]]:
    """The file's (preferred name, synonym) pairs, sorted. Each preferred name is also its own synonym."""
    text = io.StringIO(read_text(path), newline=None).read()
    if "\0" in text or re.match(r'\s*(?:\[\s*)?(?:\{\s*"|"[^"\n]*"\s*,\s*"[\s\S]*\]\s*$)', text):
        raise RelstoreError(f"{path}: is not a list of terms in text. Save it as lines, CSV, OBO, Turtle or RDF/XML.")
    if re.match(r"\s*<(?:[?!]|[\w:]+\s)", text):
        pairs = _skos(path, text, "xml")
    elif TURTLE.search(text):
        pairs = _skos(path, text, "turtle")
    elif text.startswith("format-version:") or "Term" in OBO_STANZA.findall(text):
        pairs = _obo(text)
    else:
        pairs = _lines(path, text)
    tidy = ((" ".join(name.split()), " ".join(synonym.split())) for name, synonym in pairs)
    if found := sorted({(name, synonym) for name, synonym in tidy if name and synonym}):
        return found
    raise RelstoreError(
        f"{path}: has no terms. Give a term on each line, OBO stanzas with names, or SKOS with English prefLabels."
    )


def _lines(path: str | Path, text: str) -> Pairs:
    """A term on each line, then its synonyms. Under a heading, columns such as "id" or "notes" are passed over."""
    rows = _rows(path, text)
    for number, heading in enumerate(rows[:5]):
        names = [column for column, cell in enumerate(heading) if NAME_HEADING.fullmatch(cell)]
        synonyms = [column for column, cell in enumerate(heading) if SYNONYM_HEADING.fullmatch(cell)]
        # Below the first row, as under a title, it takes two known columns to make a heading.
        if names and (number == 0 or any(heading[column] for column in synonyms)):
            rows = [
                [row[column] for column in (names[0], *synonyms, *range(len(heading), len(row))) if column < len(row)]
                for row in rows[number + 1 :]
            ]
            break
    for row in rows:
        terms = [term for cell in row for term in re.split("[|;]", cell) if term.strip()]
        yield from ((terms[0], synonym) for synonym in terms)


def _rows(path: str | Path, text: str) -> list[list[str]]:
    """Each line's cells. Commas part them only in a CSV file, since a term may have one."""
    marks = ",;\t" if Path(path).suffix.lower() == ".csv" else "\t" if "\t" in text else "|;"
    delimiter = max(marks, key=re.sub(r'"[^"]*"', "", text).count)
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.lstrip().startswith(("#", "sep=")):
            try:
                rows.append(
                    [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
                )
            except csv.Error as error:
                raise RelstoreError(f"{path}, line {number}: {error}. Put one term on each line.") from error
    return rows


def _obo(text: str) -> Pairs:
    _, *parts = OBO_STANZA.split(text)
    for kind, stanza in zip(parts[::2], parts[1::2], strict=True):
        name = OBO_NAME.search(stanza)
        if kind == "Term" and name and not re.search(r"^is_obsolete:\s*true", stanza, re.MULTILINE):
            synonyms = ["".join(groups) for groups in OBO_SYNONYM.findall(stanza)]
            yield from ((_unescaped(name[1]), _unescaped(synonym)) for synonym in (name[1], *synonyms))


def _unescaped(value: str) -> str:
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nWt" else escape[1], value)


def _skos(path: str | Path, text: str, syntax: str) -> Pairs:
    """Labels in English or in no language, of SKOS, SKOS-XL and the OWL form of OBO."""
    from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
    from rdflib.paths import Path as Steps
    from rdflib.term import Node

    xl, obo = (
        Namespace("http://www.w3.org/2008/05/skos-xl#"),
        Namespace("http://www.geneontology.org/formats/oboInOwl#"),
    )
    logging.getLogger("rdflib").setLevel(logging.ERROR)
    try:
        graph = Graph().parse(data=text, format=syntax, publicID="urn:terms/")
    except Exception as error:  # rdflib's parsers share no kind of error
        cause = " ".join(str(error).split())[:200]
        raise RelstoreError(f"{path}: is not valid RDF ({cause}). Mend it, or export it again.") from error

    def english(subject: Node, steps: Steps | URIRef) -> list[str]:
        labels = (label for label in graph.objects(subject, steps) if isinstance(label, Literal))
        return sorted(str(label) for label in labels if (label.language or "en").lower().split("-")[0] == "en")

    preferred = SKOS.prefLabel | xl.prefLabel / xl.literalForm
    others = SKOS.altLabel | SKOS.hiddenLabel | (xl.altLabel | xl.hiddenLabel) / xl.literalForm | obo.hasExactSynonym
    concepts = {*graph.subjects(SKOS.prefLabel), *graph.subjects(xl.prefLabel), *graph.subjects(RDF.type, OWL.Class)}
    concepts -= {*graph.subjects(RDF.type, SKOS.ConceptScheme), *graph.subjects(RDF.type, SKOS.Collection)}
    for concept in concepts - set(graph.subjects(OWL.deprecated, Literal(True))):
        if names := english(concept, preferred) or english(concept, RDFS.label):
            yield from ((names[0], synonym) for synonym in names + english(concept, others))
