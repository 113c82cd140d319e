"""A summary as Markdown, with numbered references."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from relstore.progress import printable
from relstore.store.queries import Row
from relstore.summaries import wording
from relstore.summaries.outline import Section, cited, introduction, outline

# What CommonMark, and GitHub's tables, formulas and bare links, give a meaning within a line.
_SPECIAL = re.compile(r"[\\`*_\[\]<>&#|~$@]|:(?=//)|(?<=www)\.")


def render(summary: Row) -> str:
    sections = outline(summary)
    numbers = {paper: number for number, paper in enumerate(cited(sections), 1)}
    blocks = [f"# {escape(wording.title(summary))}", *map(escape, introduction(summary))]
    for section in sections:
        blocks += _section(section, numbers)
    if numbers:
        entries = (f"{n}. {_reference(paper, summary['references'][paper])}" for paper, n in numbers.items())
        blocks += ["## References", "\n".join(entries)]
    return "\n\n".join(blocks) + "\n"


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", re.sub(r"\s+", " ", printable(text)))


def _section(section: Section, numbers: dict[str, int]) -> Iterator[str]:
    yield f"## {escape(section.title)}"
    if section.note:
        yield section.note
    for item in section.items:
        citation = f" \\[{', '.join(str(numbers[paper]) for paper in item.papers)}\\]" if item.papers else ""
        line = f"- **{escape(item.lead).strip()}**: {escape(item.remark)}{citation}"
        if item.quote:
            parts = (f"*{escape(text)}*" if role else escape(text) for text, role in wording.pieces(item.quote))
            line += f"\n  > “{''.join(parts)}” \\[{numbers[item.papers[0]]}\\]"
        yield line
    if section.table:
        header, *rows = section.table
        yield "\n".join(f"| {' | '.join(row)} |" for row in (header, [":--"] + ["--:"] * (len(header) - 1), *rows))


def _reference(paper: str, known: Row) -> str:
    parts = ["; ".join(known["authors"]), known["venue"], str(known["year"] or ""), paper]
    link = f" <https://doi.org/{quote(known['doi'])}>" if known["doi"] else ""
    return f"*{escape(known['title'] or paper).strip()}* ({escape(', '.join(filter(None, parts)))}){link}"
