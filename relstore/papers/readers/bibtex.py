"""BibTeX and BibLaTeX, one entry at a time: a file streams, and a broken entry costs only itself.

An entry of plain `name = {value}` fields, as databases write them, is matched here, several times as fast as
bibtexparser parses it. All the rest of the syntax is left to bibtexparser.
"""

import logging
import re
from collections.abc import Iterator

from bibtexparser.model import DuplicateBlockKeyBlock, DuplicateFieldKeyBlock, Entry, ParsingFailedBlock, String
from bibtexparser.splitter import Splitter

from relstore.errors import RelstoreError
from relstore.papers import limits
from relstore.papers.fields import Fields, split_list
from relstore.papers.latex import from_latex
from relstore.papers.readers.source import Results, Source

logging.getLogger("bibtexparser").setLevel(logging.ERROR)  # a failed entry is reported as a problem instead

# A wrapped abstract, too, can have a line such as "@user mentions (n = 3)".
_START = re.compile(r'[\s\ufeff]*@[ \t]*(\w[\w -]{0,30}?)\s*(\{|\((?=\s*(?:[^\s,()]*,|$|"|\w+\s*=\s*["{])))')
# IEEE Xplore starts each entry right behind the last.
_GLUED = re.compile(r"(?<=,\})(?=@[A-Za-z]+\{[^\s{}]*,\s*$)")
# Exporters build keys from names, with their spaces, commas and braces, or leave the key out.
_KEY = re.compile(r"\s*([^=\n]*),(?=\s*[^\s=,{}][^=,{}\n]*=)")
_PLAIN_FIELD = re.compile(r",\s*+([\w-]++)\s*+=\s*+(\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}|\w++)\s*+")
_MARK = re.compile(r'(?<!\\)[{}"#]')
_KEYWORDS = ("author_keywords", "keywords", "keyword", "keywords-plus")
_WANTED = {"title", "subtitle", "abstract", "year", "date", "journal", "journaltitle", "booktitle", "doi", "url"}
_WANTED |= {"author", "crossref", *_KEYWORDS}
Values = dict[str, str]
Written = list[tuple[str, str]]  # the names and values of fields, with their braces and macros


def read(source: Source) -> Results:
    macros: Values = {}
    volumes: dict[str, Values] = {}
    waiting: list[tuple[int, str, Values]] = []  # for the volume that they name in `crossref`, which comes later
    for line, kind, name, fields in _entries(source, macros):
        if fields is None:
            yield source.problem(line, "the entry is not valid BibTeX. Check its braces, quotes and commas")
            continue
        if kind in ("set", "xdata"):  # BibLaTeX's groups of entries and of fields
            continue
        values = _values(fields, macros)
        if kind in ("proceedings", "book", "collection"):
            values.setdefault("title", values.get("booktitle", ""))
            volumes[name.lower()] = values
        if "crossref" in values:
            waiting.append((line, name, values))
        else:
            yield source.record(line, _fields(name, values))
    for line, name, values in waiting:
        volume = volumes.get(values["crossref"].lower(), {})
        inherited = {"booktitle": volume.get("title", ""), "year": volume.get("year") or volume.get("date", "")}
        yield source.record(line, _fields(name, inherited | values))


def _entries(source: Source, macros: Values) -> Iterator[tuple[int, str, str, Written | None]]:
    """Each entry's line, kind, key and fields, which are None where it is broken. Macros are put in `macros`."""
    for first_line, key, text in _chunks(source):
        if fields := _plain_fields(text):
            yield first_line, text[1 : text.index("{")], key, fields
            continue
        for block in Splitter(text).split().blocks:
            line = first_line + (block.start_line or 0)
            if isinstance(block, DuplicateFieldKeyBlock | DuplicateBlockKeyBlock) and block.ignore_error_block:
                block = block.ignore_error_block
            if isinstance(block, String):
                macros[block.key.lower()] = _expand(block.value, macros)
            elif isinstance(block, ParsingFailedBlock) and not (block.raw or "").lower().startswith("@comment"):
                yield line, "", "", None
            elif isinstance(block, Entry) and block.fields:
                yield line, block.entry_type, block.key or key, [(field.key, field.value) for field in block.fields]


def _plain_fields(text: str) -> Written:
    """Empty unless the text is one entry of plain fields and nothing else."""
    fields, position = [], text.find("{,") + 1
    if not text[1 : position - 1].isalpha():
        return []
    while match := _PLAIN_FIELD.match(text, position):
        fields.append((match[1], match[2]))
        position = match.end()
    return fields if text[position:].strip(", \t\n") == "}" else []


def _chunks(source: Source) -> Iterator[tuple[int, str, str]]:
    """From each line that starts with @ to the next: the line's number, the entry's key, and the text without it."""
    first, size = 1, 0
    lines: list[str] = []
    for number, line in _lines(source):
        if "@" in line and _START.match(line):
            if lines:
                yield first, *_without_key("".join(lines))
            first, lines, size = number, [], 0
        elif "%" in line and _is_comment(line.lstrip(), lines):
            line = "\n"
        lines.append(line)
        if (size := size + len(line)) > limits.MAX_RECORD:
            raise limits.record_too_long(first)
    yield first, *_without_key("".join(lines))


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(source.lines(), 1):
        if "}@" in line:
            yield from ((number, part) for part in _GLUED.split(line))
        else:
            yield number, line


def _is_comment(line: str, before: list[str]) -> bool:
    """A wrapped abstract, too, can have a line that starts with %."""
    return line.startswith("%") and ("@" in line or "".join(before[-5:]).rstrip()[-1:] in ",}")


def _without_key(text: str) -> tuple[str, str]:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not (start := _START.match(text)):
        return "", text
    kind = re.sub(r"\W", "", start[1]).lower()
    if kind in ("string", "comment", "preamble"):
        return "", f"@{kind}{start[2]}{text[start.end() :]}"
    if key := _KEY.match(text, start.end(), start.end() + 1000):
        return key[1].strip(), f"@{kind}{start[2]},{text[key.end() :]}"
    keyless = re.match(r"\s*[\w-]+\s*=\s*[{\"]", text[start.end() : start.end() + 100])
    return "", f"@{kind}{start[2]}{',' if keyless else ''}{text[start.end() :]}"


def _values(fields: Written, macros: Values) -> Values:
    values: Values = {}
    for key, written in fields:
        if (name := key.lower()) in _WANTED and (value := _expand(written, macros)):
            if name.startswith("keyword") and name in values:
                values[name] += f";{value}"
            values.setdefault(name, value)
    return values


def _expand(value: str, macros: Values) -> str:
    """Join the parts of `"a" # macro # {b}`. An undefined macro, such as `jul`, stands for its own name."""
    if value.startswith("{") and "#" not in value:
        return value[1:-1]
    parts, start, depth, quoted = [], 0, 0, False
    for mark in _MARK.finditer(value):
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and not depth
        if mark[0] == "#" and not depth and not quoted:
            parts.append(value[start : mark.start()].strip())
            start = mark.end()
    parts.append(value[start:].strip())
    texts = [part[1:-1] if part.startswith(("{", '"')) else macros.get(part.lower(), part) for part in parts]
    if sum(map(len, texts)) > limits.MAX_RECORD:
        raise RelstoreError(f"a macro expands to over the limit of {limits.MAX_RECORD:,} characters")
    return "".join(texts)


def _fields(key: str, values: Values) -> Fields:
    get = values.get
    lists = [values[name] for name in _KEYWORDS if name in values]
    return {
        "id": key,
        "title": from_latex(": ".join(filter(None, (get("title"), get("subtitle"))))),
        "abstract": from_latex(get("abstract", "")),
        "year": f"{get('year', '')} {get('date', '')}",
        "venue": from_latex(get("journal") or get("journaltitle") or get("booktitle", "")),
        "doi": get("doi") or (get("url", "") if "doi.org/" in get("url", "") else ""),
        "authors": _authors(get("author", "")),
        "keywords": [keyword for text in lists for keyword in split_list(from_latex(text), ";,")],
    }


def _authors(text: str) -> list[str]:
    """An "and" in braces is part of a name, as in {Food and Drug Administration}."""
    names, depth = [""], 0
    for part in re.split(" (?:and|AND) ", " ".join(text.split()))[: limits.MAX_NAMES]:
        if depth > 0:
            names[-1] += f" and {part}"
        else:
            names.append(part)
        depth += part.count("{") - part.count("}")
    return [from_latex(name) for name in names if name not in ("", "others")]
