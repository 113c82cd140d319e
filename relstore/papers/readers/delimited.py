"""CSV and its relatives, with a comma, a semicolon, a tab or a bar between the cells."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from relstore.papers import limits
from relstore.papers.readers import rows
from relstore.papers.readers.source import Results, Source

_DELIMITERS = ",\t;|"
csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_RECORD))


def read(source: Source) -> Results:
    yield from rows.records(source, _rows(source.lines(), _delimiter(source.head())))


def is_table(head: str, known: bool = False) -> bool:
    """Whether text is a table: its header is a `known` one, or else all its lines have as many cells."""
    opening = [row for row in _opening(head, _delimiter(head)) if row]
    place, score = rows.find_header(opening)
    if score >= (2 if known else 3) or rows.has_a_row_for_each_field(opening):
        return True
    if known or len(opening) < 2 or len(opening[place]) < 2 or any(len(cell.split()) > 4 for cell in opening[place]):
        return False
    alike = [len(row) == len(opening[place]) for row in opening[place + 1 :][:10]]
    return 2 * sum(alike) > len(alike) if score else len(alike) > 1 and all(alike)


def _opening(head: str, delimiter: str) -> list[list[str]]:
    return [row or [] for _, row in islice(_rows(io.StringIO(head), delimiter), rows.HEADER_ROWS)]


def _delimiter(head: str) -> str:
    def merit(delimiter: str) -> tuple[bool, int, int]:
        opening = _opening(head, delimiter)
        place, score = rows.find_header(opening)
        return rows.has_a_row_for_each_field(opening), score, len(opening[place])

    best = max(_DELIMITERS, key=merit)
    # A single column has no delimiter, and the commas in it are text.
    return best if merit(best)[1:] != (1, 1) or merit(best)[0] else "\x1f"


def _rows(lines: Iterator[str], delimiter: str) -> Iterator[tuple[int, list[str] | None]]:
    """Each row with its first line. After a stray quotation mark, reading goes on at the very next line."""
    taken: list[str] = []
    again: deque[str] = deque()
    number, width = 1, 0

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            taken.append(line)
            yield line

    reader = csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True)
    while True:
        try:
            row = next(reader, None)
            if row is None:
                return
        except csv.Error:
            row = None
        # Two stray marks can enclose whole rows. Then the first line is a full row by itself.
        if row is None or (len(taken) > 1 and delimiter == "\t" and taken[0].count("\t") + 1 >= width > 2):
            row = _loose_row(taken[0], delimiter, width)
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            reader = csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True)
        yield number, row
        number += len(taken)
        taken.clear()
        if row and len(row) > width and rows.find_header([row])[1]:
            width = len(row)


def _loose_row(line: str, delimiter: str, width: int) -> list[str] | None:
    """Web of Science quotes nothing, and IEEE quotes its cells of text but does not double the marks inside."""
    line = line.rstrip("\r\n")
    candidates = [line.split(delimiter)] if delimiter == "\t" else []
    if line.startswith('"') and line.endswith('"'):
        candidates.append(line[1:-1].split(f'"{delimiter}"'))
    if line.count('"') % 2 == 0:
        mark = re.escape(delimiter)
        # A quotation mark closes a cell only before a delimiter that no space follows.
        cells = re.findall(rf'{mark}(?:"(.*?)(?:"(?={mark}(?! )|$)|$)|([^{mark}]*))', delimiter + line)
        candidates.append([quoted.replace('""', '"') or bare for quoted, bare in cells])
        candidates.append(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []))
    return next((row for row in candidates if len(row) >= width and not any(row[width or len(row) :])), None)
