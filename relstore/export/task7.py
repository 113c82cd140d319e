"""Write the files of SemEval-2018 Task 7: relations.txt, which is a submission, and the tagged texts."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from relstore.classifiers import catalogue
from relstore.classifiers.stage import last_couples
from relstore.errors import RelstoreError
from relstore.export.annotated import Annotated, annotated_papers, new_folder
from relstore.store.corpus import Corpus

_UNFIT = re.compile(r"[(),\n\r]|^[\s#]|\s$")  # in a line such as LABEL(id,id)


def write(corpus: Corpus, folder: Path, model: str | None = None, subtask: str | None = None) -> int:
    """Fill a new folder with text.xml and relations.txt, and return the number of papers.

    A submission opens with its subtask. For a model's predictions that is by default 1.1, or 2 if it chose the couples.
    """
    seen: set[str] = set()
    count = 0
    with (
        annotated_papers(corpus, model) as papers,
        new_folder(folder) as draft,
        (draft / "text.xml").open("w", encoding="utf-8", newline="") as texts,
        (draft / "relations.txt").open("w", encoding="utf-8", newline="") as relations,
    ):
        if model is not None and subtask is None:
            subtask = "2" if last_couples(corpus, catalogue.find(corpus.db, model)) == "all" else "1.1"
        relations.write(f"{subtask}\n" if subtask else "")
        texts.write('<?xml version="1.0" encoding="UTF-8"?>\n<doc>\n')
        for paper in papers:
            ids = _ids(paper, seen)
            try:
                texts.write(etree.tostring(_element(paper, ids), encoding="unicode") + "\n")
            except ValueError:
                raise _cannot(paper, "it has control characters, which XML forbids") from None
            relations.writelines(_lines(paper, ids))
            count += 1
        texts.write("</doc>\n")
    return count


def _cannot(paper: Annotated, cause: str) -> RelstoreError:
    return RelstoreError(f"The paper {paper.name!r} does not fit Task 7's format: {cause}. Export as brat instead.")


def _ids(paper: Annotated, seen: set[str]) -> list[str]:
    """Ids that are unique in the whole file. As in Task 7, they start with the paper's and a full stop."""
    prefix = f"{paper.name}."
    ids = [_UNFIT.sub("_", prefix + mention.id.removeprefix(prefix)) for mention in paper.mentions]
    if len(set(ids) - seen) < len(ids):
        raise _cannot(paper, "its mentions' ids cannot be told from others'")
    seen.update(ids)
    return ids


def _lines(paper: Annotated, ids: list[str]) -> Iterator[str]:
    for head, tail, label in paper.relations:
        if label and _UNFIT.search(label):
            raise _cannot(paper, f"the label {label!r} has a bracket, a comma or a space at one end")
        ends = f"{ids[head]},{ids[tail]}" if head < tail else f"{ids[tail]},{ids[head]},REVERSE"
        yield f"{label or ''}({ends})\n"


def _element(paper: Annotated, ids: list[str]) -> etree._Element:
    """The first paragraph is the title, unless there is only one, or a mention runs on past it."""
    root, cut = etree.Element("text", id=paper.name), paper.text.find("\n\n")
    titled = cut > 0 and not any(mention.start < cut + 2 and mention.end > cut for mention in paper.mentions)
    parts = (
        [("title", 0, cut), ("abstract", cut + 2, len(paper.text))] if titled else [("abstract", 0, len(paper.text))]
    )
    outer_first = sorted(zip(paper.mentions, ids, strict=True), key=lambda pair: (pair[0].start, -pair[0].end))
    for tag, start, end in parts:
        open_nodes = [(etree.SubElement(root, tag), end)]
        for mention, name in (pair for pair in outer_first if start <= pair[0].start < end):
            while open_nodes[-1][1] <= mention.start:
                start = _fill(*open_nodes.pop(), paper.text, start)
            parent, parent_end = open_nodes[-1]
            if mention.end > parent_end:
                raise _cannot(paper, f"the mention {mention.id!r} overlaps another without lying inside it")
            start = _fill(parent, mention.start, paper.text, start)
            attributes = {"id": name} | ({"type": mention.label} if mention.label else {})
            open_nodes.append((etree.SubElement(parent, "entity", attributes), mention.end))
        while open_nodes:
            start = _fill(*open_nodes.pop(), paper.text, start)
    return root


def _fill(node: etree._Element, end: int, text: str, start: int) -> int:
    """Put text[start:end] at the end of a node, and return `end`."""
    if len(node):
        node[-1].tail = text[start:end]
    else:
        node.text = text[start:end]
    return end
