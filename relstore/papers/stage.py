"""Add records to a corpus and remove papers from it. The papers always are what their records add up to."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from relstore.errors import RelstoreError
from relstore.mentions.entities import queue_recount, recount
from relstore.papers import identity
from relstore.papers.batches import batches
from relstore.papers.identity import Entry
from relstore.papers.merge import merge
from relstore.papers.record import Problem
from relstore.progress import log, task
from relstore.store.corpus import Corpus
from relstore.store.queries import query
from relstore.store.rows import copy_in, refresh_statistics


@dataclass
class Added:
    """What an import did with each record."""

    added: int = 0
    duplicates: int = 0
    updated: int = 0
    not_english: int = 0  # these are stored and counted above, but yield no mentions
    problems: list[Problem] = field(default_factory=list)

    def __str__(self) -> str:
        counts = [f"{self.added} added", f"{self.duplicates} duplicates", f"{len(self.problems)} skipped"]
        counts += [f"{self.updated} updated"] if self.updated else []
        counts += [f"{self.not_english} not in English"] if self.not_english else []
        return ", ".join(counts)


def add(open_corpus: Callable[[], Corpus], paths: Sequence[str | Path], *, full_text: bool = False) -> Added:
    """The corpus is opened once there is a record for it, so that a mistaken file leaves no empty corpus behind."""
    report, met, corpus = Added(), set[bytes](), None
    with task("Reading papers") as advance:
        for entries, problems in batches(paths, full_text):
            for problem in problems:
                report.problems.append(problem)
                log.warning("%s", problem)
            if not entries:
                continue
            corpus = corpus or open_corpus()
            met.update(entry.digest for entry in entries)
            with corpus.writing():
                added, updated = _store(corpus, entries, met)
                refresh_statistics(corpus.db, "paper", "record")
            report.added += added
            report.updated += updated
            report.duplicates += max(len(entries) - added - updated, 0)
            report.not_english += sum(not entry.english for entry in entries)
            advance(len(entries) + len(problems))
    if corpus:
        recount(corpus)
    return report


def remove(corpus: Corpus, names: Sequence[str]) -> int:
    """Remove papers by id or DOI, with all that came from them. If any name is unknown, nothing is removed."""
    with corpus.writing():
        papers = {_find(corpus, name) for name in names}
        found = corpus.db.execute(f"SELECT {_COLUMNS} FROM record WHERE paper_id = ANY(%s)", [list(papers)])
        leaving = [Entry(*row) for row in found]
        stored = _neighbours(corpus, leaving)
        _rewrite(corpus, stored, [entry for entry, paper in stored.values() if paper not in papers])
        recount(corpus)
    return len(papers)


def _find(corpus: Corpus, name: str) -> int:
    found = corpus.db.execute(query("papers.find"), {"corpus": corpus.id, "name": name}).fetchall()
    found = [row for row in found if row[1] == name] or found
    if not found:
        raise RelstoreError(f"The corpus {corpus.name!r} has no paper {name!r}. The view `papers` lists their ids.")
    if len(found) > 1:
        choice = ", ".join(row[1] for row in found[:20]) + ", and more (see the view `records`)" * (len(found) > 20)
        raise RelstoreError(f"Several papers came with the id {name!r}. Choose from: {choice}")
    return int(found[0][0])


_COLUMNS = ", ".join(identity.COLUMNS)
Stored = dict[bytes, tuple[Entry, int]]  # by digest: a stored record and its paper's id


def _store(corpus: Corpus, entries: list[Entry], met: set[bytes]) -> tuple[int, int]:
    """Store one batch, and count the papers added and the records updated. Records in `met` are never replaced."""
    known = {row[0] for row in corpus.db.execute(query("papers.known"), [[e.digest for e in entries], corpus.id])}
    new = list({entry.digest: entry for entry in entries if entry.digest not in known}.values())
    stored = _neighbours(corpus, new)
    earlier: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry, _ in stored.values():
        if entry.digest not in met:
            for key in identity.version_keys(entry):
                earlier[key].append(entry)
    replaced = [_replaced(entry, earlier) for entry in new]
    gone = set().union(*replaced)
    growth = _rewrite(corpus, stored, [entry for entry, _ in stored.values() if entry.digest not in gone] + new)
    return max(growth, 0), sum(map(bool, replaced))


def _replaced(entry: Entry, earlier: dict[tuple[str, str], list[Entry]]) -> set[bytes]:
    sharing = (earlier.get(key, []) for key in identity.version_keys(entry))
    return {
        old.digest for few in sharing if len(few) <= identity.CROWD for old in few if identity.supersedes(entry, old)
    }


def _neighbours(corpus: Corpus, entries: list[Entry]) -> Stored:
    """Every stored record whose paper could change with these."""
    stored: Stored = {}
    ids = [entry.given_id for entry in entries if entry.given_id]
    digests = [entry.digest for entry in entries if not (entry.given_id or entry.doi or entry.title_key)]
    while entries:
        keys = {name: [key for e in entries if (key := getattr(e, name))] for name in ("doi", "title_key")}
        text = query("papers.neighbours").format(columns=", ".join(f"r.{name}" for name in identity.COLUMNS))
        rows = corpus.db.execute(text, keys | {"given_id": ids, "digest": digests, "corpus": corpus.id})
        found = {row[1]: (Entry(*row[1:]), row[0]) for row in rows if row[1] not in stored}
        stored |= found
        entries, ids, digests = [entry for entry, _ in found.values()], [], []
    return stored


def _rewrite(corpus: Corpus, stored: Stored, entries: list[Entry]) -> int:
    """Put these records in place of the stored ones, and return by how many papers the corpus grew."""
    db = corpus.db
    before: dict[int, list[Entry]] = defaultdict(list)
    for entry, paper in stored.values():
        before[paper].append(entry)
    unchanged = {_digests(group): paper for paper, group in before.items()}
    groups = identity.group(entries)
    changed = [group for group in groups if unchanged.pop(_digests(group), None) is None]
    old = {paper: merge(before[paper]) for paper in unchanged.values()}
    rows = [merge(group) for group in changed]

    # A paper whose text stays keeps its id, and so its mentions and relations.
    reusable = {_content(row): paper for paper, row in old.items()}
    kept = [reusable.pop(_content(row), None) if reusable else None for row in rows]
    dropped = list(set(old) - set(kept))
    queue_recount(corpus, dropped)
    db.execute("DELETE FROM paper WHERE id = ANY(%s)", [dropped])
    db.execute("DELETE FROM record WHERE paper_id = ANY(%s)", [list(old)])
    fresh = iter(db.execute(query("papers.new_ids"), [kept.count(None)]).fetchall())
    ids = [paper or next(fresh)[0] for paper in kept]
    _write_papers(corpus, "paper", [(i, row) for i, row, paper in zip(ids, rows, kept, strict=True) if not paper])
    if revised := [(paper, row) for row, paper in zip(rows, kept, strict=True) if paper]:
        db.execute("CREATE TEMP TABLE revised (LIKE paper) ON COMMIT DROP")
        _write_papers(corpus, "revised", revised)
        db.execute(query("papers.revise"))
    columns = dict(zip(identity.COLUMNS, zip(*chain(*changed), strict=True), strict=False))
    copy_in(db, "record", {"paper_id": [i for i, group in zip(ids, changed, strict=True) for _ in group]} | columns)
    labels = {row["label"] for row in (*old.values(), *rows)}
    db.execute(query("papers.name"), {"corpus": corpus.id, "labels": list(labels)})
    return len(groups) - len(before)


def _write_papers(corpus: Corpus, table: str, papers: list[tuple[int, dict[str, Any]]]) -> None:
    if papers:
        columns = {name: [row[name] for _, row in papers] for name in papers[0][1]}
        keys = {"id": [paper for paper, _ in papers], "corpus_id": repeat(corpus.id), "name": columns["label"]}
        copy_in(corpus.db, table, {**keys, **columns})


def _digests(group: list[Entry]) -> frozenset[bytes]:
    return frozenset(entry.digest for entry in group)


def _content(paper: dict[str, Any]) -> tuple[Any, ...]:
    annotation = paper["annotation"] and (paper["annotation"]["entities"], paper["annotation"]["relations"])
    return paper["text"], paper["english"], repr(annotation)
