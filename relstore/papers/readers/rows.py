"""A table's rows to records, whatever file the table came in."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from relstore.errors import RelstoreError
from relstore.papers.fields import Fields, split_authors, split_list
from relstore.papers.readers.columns import TEXT_FIELDS, columns
from relstore.papers.readers.json_fields import uninverted
from relstore.papers.readers.source import Results, Source

HEADER_ROWS = 60  # how far down the header may stand
Row = tuple[int | str, Sequence[str] | None]  # the place, and the cells, or None for a broken row


class NoTextColumn(RelstoreError):
    def __init__(self, rows: Iterable[Sequence[str]]) -> None:
        header = max(rows, key=lambda row: sum(map(bool, row)), default=())
        names = ", ".join(name[:30] for name in filter(None, header[:12]))
        super().__init__(
            f'the table has no column of text (it has: {names or "nothing"}). Name one "title", "abstract" or "text"'
        )


def find_header(rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """The place of the row that names most fields, and how many it names: 0 where no row names a text."""
    scores = [(_score(row), sum(map(bool, row)) > 1) for row in rows]
    place = max(range(len(rows)), key=scores.__getitem__, default=0)
    return place, scores[place][0] if rows else 0


def has_a_row_for_each_field(rows: Sequence[Sequence[str]]) -> bool:
    """Embase's other layout: the fields' names run down the first column."""
    return _score([row[0] for row in rows if row]) > max(2, find_header(rows)[1])


def _score(row: Sequence[str]) -> int:
    found = columns(tuple(cell[:100] for cell in row))
    return 0 if TEXT_FIELDS.isdisjoint(found) else len(found)


def records(source: Source, rows: Iterator[Row]) -> Results:
    opening = list(islice(rows, HEADER_ROWS))
    cells = [row or () for _, row in opening]
    if has_a_row_for_each_field(cells):
        yield from _records_by_field(source, chain(opening, rows))
        return
    start, score = find_header(cells)
    if not score:
        raise NoTextColumn(cells)
    header = cells[start]
    layout, empty = columns(tuple(header)), True
    for place, row in chain(opening[start + 1 :], rows):
        if row is not None and (row == header or not any(map(str.strip, row))):
            continue
        empty = False
        if row is None:
            yield source.problem(place, "the row has a quotation mark that is not closed, or not doubled")
        elif any(map(str.strip, row[len(header) :])) or len(row) == 1 < len(header) - 1:
            yield source.problem(place, f"the header has {len(header)} cells, but this row has {len(row)}")
        else:
            yield source.record(place, _fields(layout, [*row, *[""] * (len(header) - len(row))]))
    if empty:
        yield source.problem(opening[start][0], "the table has a header, but no rows below it")


def _records_by_field(source: Source, rows: Iterable[Row]) -> Results:
    """A paper runs from one title to the next."""
    start: int | str = ""
    paper: dict[str, str] = {}
    for place, row in chain(rows, [("", ["title"])]):
        if row and row[0].strip().lower() == "title":
            if paper:
                yield source.record(start, _fields(columns(tuple(paper)), list(paper.values())))
            start, paper = place, {}
        if row and start:
            paper[row[0]] = ";".join(filter(None, row[1:]))


def _fields(layout: dict[str, list[int]], row: Sequence[str]) -> Fields:
    fields: Any = {}
    for field, places in layout.items():
        values = [row[place] for place in places if row[place]]
        if field == "keywords":
            fields[field] = [keyword for value in values for keyword in split_list(value, ";|\n,")]
        elif field in ("year", "doi"):  # the first cell that holds one counts
            fields[field] = " ".join(values)
        elif values:
            fields[field] = split_authors(values[0]) if field == "authors" else values[0]
    if "abstract" in fields:
        fields["abstract"] = uninverted(fields["abstract"])
    if "text" in fields and ("title" in layout or "abstract" in layout):
        fields.setdefault("abstract", fields.pop("text"))
    return fields
