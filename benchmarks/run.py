"""The whole `run` on a raw corpus beside spaCy's tagger and parser, then the other commands on the store it leaves."""

import argparse
import json
import statistics

import spacy

from benchmarks.harness import cost_of, relstore, scratch_store, timed
from relstore import Store
from training.data import Document, read

NEW_PAPERS = 100
COMMANDS = (
    ["--help"],
    ["sql", "SELECT count(*) FROM papers"],
    ["types"],
    ["types", "show", "1"],
    ["entities"],
    ["summarize"],
    ["types", "rename", "1", "renamed"],
)


def words(papers: list[Document]) -> int:
    return sum(len(paper["text"].split()) for paper in papers)


def spacy_rate(papers: list[Document]) -> float:
    """Words a second, in two processes, with loading the model left out."""
    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    _, seconds = timed(lambda: sum(1 for _ in nlp.pipe((p["text"] for p in papers), n_process=2, batch_size=64)))
    return words(papers) / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", default="acl", choices=["acl", "pubmed"])
    parser.add_argument("--every", type=int, default=1, help="read one paper in this many")
    parser.add_argument("--spacy-papers", type=int, default=4000, help="how many spaCy is timed on")
    arguments = parser.parse_args()
    papers = read(f"corpora/{arguments.corpus}.jsonl")[:: arguments.every]
    peer = spacy_rate(papers[:: max(len(papers) // arguments.spacy_papers, 1)])
    print(f"spaCy: {peer:,.0f} words a second")
    with scratch_store() as folder:
        for name, part in ("all", papers), ("new", papers[-NEW_PAPERS:]):
            (folder / name).write_text("".join(json.dumps(paper | {"text": None}) + "\n" for paper in part))
        cost = cost_of("run", folder / "all")
        rate = words(papers) / cost.seconds
        print(f"run on {len(papers):,} papers: {cost.seconds:.1f} s, {rate:,.0f} words a second, {rate / peer:.1f}x")
        print(f"peak memory: {cost.total_megabytes:,.0f} MB in all, {cost.largest_megabytes:,.0f} MB in one process")
        _, seconds = timed(relstore, "remove", *(paper["id"] for paper in papers[-NEW_PAPERS:]))
        print(f"{seconds:6.2f} s  remove {NEW_PAPERS} papers")
        print(f"{timed(relstore, 'run', folder / 'new')[1]:6.2f} s  run on {NEW_PAPERS} new papers")
        for command in COMMANDS:
            print(f"{statistics.median(timed(relstore, *command)[1] for _ in range(3)):6.2f} s  {' '.join(command)}")
        for command in ["types", "merge", "2", "3"], ["undo"], ["discover"], ["mine"]:
            print(f"{timed(relstore, *command)[1]:6.2f} s  {' '.join(command)}")
        with Store() as store:
            print(f"{timed(store.types)[1]:6.2f} s  Store.types()")


if __name__ == "__main__":
    main()
