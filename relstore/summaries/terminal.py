"""A summary for the terminal. A sentence's [head] and {tail} are marked in a way that survives a pipe."""

from collections.abc import Iterator

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from relstore.progress import printable
from relstore.store.queries import Row
from relstore.summaries import wording
from relstore.summaries.outline import Item, introduction, outline

_BARS = "▁▂▃▄▅▆▇█"
_MARKS = {"head": ("[{}]", "cyan"), "tail": ("{{{}}}", "magenta"), "": ("{}", "")}


def render(summary: Row, console: Console) -> Iterator[RenderableType]:
    yield Text(printable(wording.title(summary)), "bold underline")
    yield from (Text(printable(line)) for line in introduction(summary))
    for section in outline(summary):
        yield Text(printable(f"\n{section.title}"), "bold yellow")
        if section.note:
            yield Text(section.note, "dim")
        for item in section.items:
            yield from _item(item, console)
        if section.table:
            yield _table(section.table)


def marked(quote: Row) -> Text:
    return Text.assemble(
        *((_MARKS[role][0].format(printable(text)), _MARKS[role][1]) for text, role in wording.pieces(quote))
    )


def _item(item: Item, console: Console) -> Iterator[RenderableType]:
    top = max(item.shares, default=0) or 1
    bars = "".join(_BARS[round(share / top * (len(_BARS) - 1))] for share in item.shares)
    line = Text.assemble((bars and bars + " ", "green"), (printable(item.lead), "bold"), f"  {printable(item.remark)}")
    if item.papers:
        line.append(printable(f"  ({', '.join(item.papers)})"), "dim")
    yield from _indented(line, 2, console)
    if item.quote:
        yield from _indented(Text.assemble("“", marked(item.quote), "”"), 6, console)


def _indented(text: Text, spaces: int, console: Console) -> Iterator[Text]:
    for line in text.wrap(console, max(console.width - spaces, 20)):
        line.rstrip()
        yield Text(" " * spaces) + line


def _table(rows: list[list[str]]) -> Table:
    table = Table(box=None, header_style="dim", padding=(0, 0, 0, 2))
    for place, name in enumerate(rows[0]):
        table.add_column(name, justify="right" if place else "left")
    for row in rows[1:]:
        table.add_row(*row)
    return table
