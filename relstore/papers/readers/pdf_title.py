"""Which lines of a PDF's first page are its title."""

import re
from itertools import chain, groupby, pairwise

from relstore.papers.cleaning import letters
from relstore.papers.readers.pdf_layout import Line, reading_order
from relstore.papers.readers.pdf_prose import Style

_NO_TITLE = re.compile(
    r"^arXiv:|^(?:international |the )?journal of|^proceedings of|transactions on|https?:|www\.|^microsoft word"
    r"|\.(?:docx?|pdf|dvi|tex)$|^(?:original |research |review )+(?:article|paper)s?\b",
    re.I,
)
# What stands between a journal's banner and the title.
_LABEL = re.compile(
    r"(?:(?:original|research|review|regular|full|length|short|brief|case|open|access|articles?|papers?|reports?"
    r"|letters?|communications?|investigation)\b ?)+|journal ?homepage.*",
    re.I,
)


def find_title(page: list[Line], stated: str, style: Style) -> list[Line]:
    """The lines that say what the file's own Title says, or else the largest run of lines that could be a title."""
    runs: list[list[Line]] = []
    labels = [line for line in page if _LABEL.fullmatch(line.text)]
    page = [line for line in page if line not in labels]
    for _, same_size in groupby(sorted(page, key=lambda line: -line.size), key=lambda line: round(line.size)):
        lines = reading_order(same_size, depth=0)
        runs.append(lines[:1])
        for previous, line in pairwise(lines):
            # Only its font tells a small title from the authors below it.
            if line.top - previous.top > 2 * line.size or (line.font != previous.font and line.size < style.size + 3):
                runs.append([])
            runs[-1].append(line)
    texts = [" ".join(line.text for line in run) for run in runs]
    fit = [
        (run, text) for run, text in zip(runs, texts, strict=True) if len(text) <= 400 and not _NO_TITLE.search(text)
    ]
    named = [run for run, text in fit if stated and letters(text) == letters(stated)]
    large = [(run, text) for run, text in fit if run[0].size >= style.size and run[0].top < 450]
    worded = [run for run, text in large if len(re.findall(r"\w\w+", text)) >= 3 and run[0].size > style.size]
    # The journal's name, above its address or the kind of article, may be set a little larger than the title.
    edge = max((line.top for line in labels if line.top < 300), default=0)
    if below := [run for run in worded if run[0].top > edge and run[0].size >= 0.8 * worded[0][0].size]:
        worded, large = below, [(run, text) for run, text in large if run[0].top > edge]
    # A word or two is more often a journal's banner than a title, unless nothing else comes near it in size.
    towering = [run for run, text in large if worded and " " in text and run[0].size >= 1.35 * worded[0][0].size]
    if towering and worded[0][0].size < style.size + 3:
        return next(chain(named, towering))
    return next(chain(named, worded, (run for run, text in large if len(letters(text)) > 3)), [])
