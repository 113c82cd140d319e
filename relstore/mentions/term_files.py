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
HEADINGS = re.compile(
    r"(preferred[ _]?)?(terms?|names?|labels?|entity|concept)|preflabel|synonyms?[ _]?\d*", re.IGNORECASE
)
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
    """A term on each line, and its synonyms after tabs, bars or semicolons. Commas part them only in a CSV file."""
    lines = ["" if line.lstrip().startswith("#") else line for line in text.split("\n")]
    if re.fullmatch("sep=.", lines[0]):
        delimiter, lines[0] = lines[0][-1], ""
    elif "\t" in text or Path(path).suffix.lower() != ".csv":
        delimiter = "\t" if "\t" in text else ";"
    else:
        delimiter = max(",;", key=re.sub(r'"[^"]*"', "", text).count)
    rows = []
    for number, line in enumerate(lines, 1):
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error as error:
            raise RelstoreError(f"{path}, line {number}: {error}. Put one term on each line.") from error
        if names := [name.strip() for cell in cells for name in re.split("[|;]", cell) if name.strip()]:
            rows.append(names)
    heading = next((number for number, names in enumerate(rows[:5]) if _is_heading(names, number)), -1)
    return ((names[0], synonym) for names in rows[heading + 1 :] for synonym in names)


def _is_heading(names: list[str], number: int) -> bool:
    """Below the first row, where a title may stand above it, a heading has several columns."""
    return all(map(HEADINGS.fullmatch, names[:2])) and (number == 0 or len(names) > 1)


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
