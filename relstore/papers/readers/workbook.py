"""Excel workbooks, .xlsx and the older .xls. Every sheet that has a column of text is read."""

import io
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from relstore.errors import RelstoreError
from relstore.papers.readers import rows
from relstore.papers.readers.source import Results, Source

Sheets = Iterator[tuple[str, Iterable[Iterable[Any]]]]


def read(source: Source) -> Results:
    data = source.data()
    refusals, sheets = [], 0
    try:
        for name, cells in _xlsx_sheets(data) if data.startswith(b"PK") else _xls_sheets(data):
            sheets += 1
            try:
                yield from rows.records(source, _rows(name, cells))
            except rows.NoTextColumn as error:
                refusals.append(error)
    except Exception as error:  # both libraries let the errors of the parsers beneath them through
        raise RelstoreError(
            f"the workbook is damaged, or needs a password ({error}). Open it and save it as .xlsx or CSV"
        ) from error
    if refusals and len(refusals) == sheets:
        raise refusals[0]


def _rows(sheet: str, cells: Iterable[Iterable[Any]]) -> Iterator[rows.Row]:
    width = 0
    for number, values in enumerate(cells, 1):
        if any(row := list(map(_text, values))):
            width = max(width, len(row))
            yield f"sheet {sheet}, row {number}", row + [""] * (width - len(row))


def _text(value: Any) -> str:
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else str(value).replace("_x000D_", "")


def _xlsx_sheets(data: bytes) -> Sheets:
    import openpyxl

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which are not read
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some exporters state a size of one cell
        yield sheet.title, sheet.iter_rows(values_only=True)


def _xls_sheets(data: bytes) -> Sheets:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO())

    def value(cell: Any) -> Any:
        return xlrd.xldate_as_datetime(cell.value, book.datemode) if cell.ctype == xlrd.XL_CELL_DATE else cell.value

    for sheet in book.sheets():
        yield sheet.name, (map(value, row) for row in sheet.get_rows())
