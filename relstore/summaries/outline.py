"""A summary as sections of lines and tables, which the terminal, Markdown and LaTeX each set in their own way."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from relstore.store.queries import Row
from relstore.summaries import wording


@dataclass(frozen=True)
class Item:
    lead: str
    remark: str
    papers: list[str] = field(default_factory=list)  # that it cites
    quote: Row | None = None  # from the first of them
    shares: list[float] = field(default_factory=list)


@dataclass(frozen=True)
class Section:
    title: str
    items: list[Item] = field(default_factory=list)
    note: str = ""
    table: list[list[str]] = field(default_factory=list)  # its first row is the header


def introduction(summary: Row) -> list[str]:
    lines = [wording.scope(summary) + "."]
    if summary["terms"]:
        label = "Narrower terms, folded in" if summary["entity"] else "Commonest entities"
        lines.append(f"{label}: {', '.join('{term} ({papers:,})'.format(**term) for term in summary['terms'])}.")
    if not summary["claims"]:
        lines.append("No sentence in these papers relates it to another entity.")
    return lines


def outline(summary: Row) -> list[Section]:
    return [section for section in _sections(summary) if section.items or section.table]


def cited(sections: list[Section]) -> list[str]:
    """The papers, in the order in which they are first cited."""
    return list(dict.fromkeys(paper for section in sections for item in section.items for paper in item.papers))


def _sections(summary: Row) -> Iterator[Section]:
    for direction in ("rising", "fading"):
        moving = [_change(change) for change in summary["changes"] if change["direction"] == direction]
        yield Section(direction.capitalize(), moving, wording.CHANGES_NOTE)
    for title, part in ((wording.MEASURES, "measures"), (wording.BENCHMARKS, "benchmarks")):
        yield Section(title, [_backed(row["entity"], row) for row in summary[part]])
    for title, claims in wording.sections(summary).items():
        yield Section(title, [_backed(wording.statement(claim), claim) for claim in claims])
    disputes = [
        _backed(opening + wording.statement(side), side)
        for claim in summary["claims"]
        if claim["opposed"]
        for opening, side in (("", claim), ("but: ", claim["opposed"]))
    ]
    yield Section(wording.DISAGREEMENTS, disputes)
    papers = [Item(p["title"] or p["paper"], wording.merit(p, summary), [p["paper"]]) for p in summary["key_papers"]]
    yield Section("Key papers", papers)
    rows = [
        [wording.years(p), f"{p['papers']:,}", f"{p['base']:,}", wording.percent(p["share"]), wording.interval(p)]
        for p in summary["trend"]
    ]
    header = ["years", "papers", "of", "share", "interval"]
    yield Section("Over time", note=wording.TREND_NOTE, table=[header, *rows] if len(rows) > 1 else [])


def _backed(lead: str, row: Row) -> Item:
    remark = wording.support(row)
    narrower = [term for term in row.get("narrower", ()) if term not in lead]
    if narrower and row["papers"] > 1:
        remark += f"; also as {', '.join(narrower[:3])}{', …' if len(narrower) > 3 else ''}"
    return Item(lead, remark, [quote["paper"] for quote in row["evidence"]], row["evidence"][0])


def _change(change: Row) -> Item:
    return Item(change["entity"], wording.movement(change), shares=[period["share"] for period in change["periods"]])
