"""Which format a file is in, by its content. A format's module, and its library, is imported when it is first met."""

import re
import zipfile
import zlib
from dataclasses import replace
from importlib import import_module

from relstore.errors import RelstoreError
from relstore.papers.readers.delimited import is_table
from relstore.papers.readers.source import Results, Source

_PROLOG = r"\A\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>\s*)*+"
_LINE = r"^[ \t\ufeff]*"

# A format's name, which is its module's, and what its opening text matches.
FORMATS = {
    "pdf": r"\A.{0,1000}?%PDF-\d",
    "pubmed": rf"{_PROLOG}<(?:Pubmed(?:Book)?Article|MedlineCitation)",
    "jats": rf"{_PROLOG}(?=<(?!html)).*?<article[\s>].*?<front[\s>]",
    "tei": rf"{_PROLOG}<(?:TEI|teiCorpus)[\s>]",
    "acl": rf"{_PROLOG}<(?:collection|volume)\s[^>]*\bid=",
    "semeval": rf"{_PROLOG}(?:<\w+>\s*)?<text\s+id=",
    "arxiv": rf"{_PROLOG}<(?:feed[\s>]|OAI-PMH.*<arXiv|arXiv)",
    "endnote_xml": rf"{_PROLOG}<xml>\s*<records>",
    "json": r'\A\s*(?:\{\s*"|\[\s*(?:null\s*,\s*)*[{\]]|(?:[^\n]*\n){1,3}\{"[^\n]*\}[ \t]*$)',
    "medline": r"^\ufeff?(?i:PMID)- *\d+ *\n|\A\s*(?:OWN|PMC) - [^\n]+\n[A-Z ]{4}- ",
    "ris": rf"{_LINE}(?i:TY)[ \t\xa0]+[-–][^\n]{{0,40}}\n\s*[A-Za-z]\w[ \t\xa0]+[-–]|^ER  -",
    "wos": r"^\ufeff?PT [A-Z][^\n]{0,30}\n\s*[A-Z][A-Z0-9] |\A\s*FN [^\n]*\n\s*VR ",
    "endnote": r"^\ufeff?%0 [^\n]+\n\s*%\S ",
    "bibtex": rf"{_LINE}@ *\w[\w -]{{0,30}}\s*[{{(][^=]{{0,500}}=",
    "pubtator": r"\A\s*[^|\t\n]{1,100}\|t\|",
    "semeval_relations": r"\A\s*(?:#[^\n]*\n\s*|[12.]+\s+)*[\w:-]*\([^\s(),]+, ?[^\s(),]+(?:, ?REVERSE)?\)[ \t]*$",
}
# Formats that are not read, so that the message can say what the file is.
_OTHERS = {
    "an HTML page": r"\A\s*(?:<\?xml[^>]*>\s*)?(?i:<!DOCTYPE html|<html)",
    "XML of another kind": r"\A\s*<(?:\?xml|!DOCTYPE|[\w:]+(?:\s+[\w:]+=|>\s*<))",
    "an RTF document": r"\A\{\\rtf",
    "a PostScript file": r"\A%!PS",
    "LaTeX source": r"^\\documentclass",
    "an image": r"\A(?:.PNG|...?.?..JFIF|...?.?..Exif|GIF8[79]a|II\*\0|MM\0\*)",
    "a tar archive (unpack it first)": r"\A.{200,257}ustar",
    "a bzip2, xz, 7z or RAR archive (unpack it first)": r"\A(?:BZh\d1AY|.7zXZ|7z..'\x1c|Rar!\x1a)",
    "an SQLite database, such as a reference manager's (export from the program instead)": r"\ASQLite format 3",
    "a Parquet table (save it as CSV or JSONL)": r"\APAR1",
    "RefWorks' tagged format (export RIS instead)": r"^RT [A-Z][^\n]+\n(?:SR|ID|A1|T1) ",
    # As Scopus, PubMed, the Cochrane Library and ProQuest write them, and any other with several labelled abstracts.
    "a list for people to read (export RIS or MEDLINE instead)": r"\AScopus\nEXPORT DATE|\A\s*1[.:] .*\bPMID: \d+"
    r"|\A\s*Record #1 of \d+\nID: |^ProQuest document ID: |\A(?>.*?^Abstract: ){3}",
}
READABLE = (
    "relstore reads RIS, BibTeX, EndNote, MEDLINE, Web of Science, CSV, Excel, JSON and JSONL, PubMed XML, JATS, TEI,"
    " ACL Anthology and arXiv XML, PDF, .txt, brat, PubTator and SemEval-2018 Task 7, also in zip or gzip"
)
_READERS = {
    "json": "json_records.read",
    "csv": "delimited.read",
    "semeval_relations": "semeval.read_relations",
}
# Where the content shows nothing, the name says which reader's message will help most.
_SUFFIXES = {".jsonl": "json", ".json": "json", ".csv": "csv", ".tsv": "csv", ".txt": "plain", ".text": "plain"}
_SUFFIXES |= {".md": "plain", "": "plain"}
_CONTROL = re.compile("[\0-\x08\x0e-\x1a]")
_OLE = bytes.fromhex("d0cf11e0")


def read_format(source: Source) -> Results:
    name = _format(source)
    module, _, function = _READERS.get(name, f"{name}.read").partition(".")
    yield from getattr(import_module(f"{__package__}.{module}"), function)(replace(source, format=name))


def is_format(source: Source, name: str) -> bool:
    try:
        return bool(_search(FORMATS[name], source.head()))
    except OSError, EOFError, zipfile.BadZipFile, zlib.error:  # reported when the file's own turn comes
        return False


def _search(pattern: str, head: str) -> re.Match[str] | None:
    return re.search(pattern, head, re.M | re.S)


def _format(source: Source) -> str:
    suffix = source.path.suffix.lower()
    if suffix == ".ann" or (suffix == ".txt" and source.find(source.name.removesuffix(".txt") + ".ann")):
        return "brat"
    with source.open() as stream:
        magic = stream.read(4)
    if magic in (b"PK\x03\x04", _OLE):
        return _office_format(source, magic)
    head = source.head()
    if not head.strip():
        raise RelstoreError("the file is empty")
    # The earliest sign counts, since a note in a record, or a cell of a table, may quote another format.
    signs = [(match.start(), name) for name, pattern in FORMATS.items() if (match := _search(pattern, head))]
    start, name = min(signs, key=lambda sign: sign[0], default=(0, ""))
    quoted = name == "bibtex" and suffix != ".bib" and len(re.sub(r"(?m)^\s*%.*", "", head[:start])) > 500
    if name and not quoted and not (start and is_table(head[:start], known=True)):
        return name
    for kind, pattern in _OTHERS.items():
        if (match := _search(pattern, head)) and not is_table(head[: match.end()], known=True):
            raise _unknown(kind)
    if len(_CONTROL.findall(head)) > 2 + len(head) // 50:
        raise _unknown("binary data")
    if _search(r"^UI  - \S+ *\n", head):
        return "medline"
    if _SUFFIXES.get(suffix, "plain") == "plain" and is_table(head):
        return "csv"
    # In a name such as "2104.08821" or "Smith et al. 2020" the dot starts no suffix.
    if suffix in _SUFFIXES or not re.fullmatch(r"\.[a-z]\w{0,7}", suffix):
        return _SUFFIXES.get(suffix, "plain")
    raise _unknown(f"text that is in no known format (if it is one paper, name it {source.stem}.txt)")


def _office_format(source: Source, magic: bytes) -> str:
    if magic == _OLE:
        if "WordDocument".encode("utf-16-le") in source.data():
            raise _unknown("a Word document (save it as PDF or text)")
        return "workbook"
    with source.open() as stream, zipfile.ZipFile(stream) as archive:
        names = archive.namelist()
    if "xl/workbook.xml" in names:
        return "workbook"
    if "word/document.xml" in names:
        raise _unknown("a Word document (save it as PDF or text)")
    raise _unknown("an OpenDocument file, a presentation or an e-book (save it as .xlsx, PDF or text)")


def _unknown(kind: str) -> RelstoreError:
    return RelstoreError(f"this seems to be {kind}. {READABLE}")
