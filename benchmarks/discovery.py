"""How well `context` and `deep` recover the gold relation classes, and how many couples they read in a second.

Run as `python -m benchmarks.discovery [--deep]`. Each set's given couples are clustered with k = its number of directed
classes, and (cluster, reversed) is scored against those classes.
"""

import argparse
import time
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score

from benchmarks.harness import summed_rates, timed
from benchmarks.statements import instances_of
from relstore.arrays import Floats
from relstore.instances import statements
from relstore.memberships.base import Points
from relstore.memberships.kmeans import kmeans
from relstore.text.spans import Instances
from relstore.text.tokens import tokenize
from relstore.vectors.student import shipped_student
from relstore.vectors.teacher import Teacher
from training.data import DATA, Document, annotated_mentions, read

SYMMETRIC = {"COMPARE", "CONJUNCTION", "Compare-With", "Synonym-Of"}
BATCH = 500  # papers, about what a stage takes at once


def given_couples(documents: list[Document]) -> tuple[Instances, list[str]]:
    """The documents' couples, and the directed class of each."""
    mentions, place = annotated_mentions(documents)
    rows = []
    for number, document in enumerate(documents):
        for relation in document["relations"]:
            head, tail, label = place[number, relation["head"]], place[number, relation["tail"]], relation["label"]
            rows.append((min(head, tail), max(head, tail), f"{label} {head > tail and label not in SYMMETRIC}"))
    left, right, classes = zip(*sorted(rows), strict=True)
    return Instances(mentions, np.array(left), np.array(right)), list(classes)


def scores(vectors: Floats, classes: Sequence[str], seeds: int) -> Floats:
    """ARI and AMI for each seed."""
    found = [kmeans(Points(vectors[:, 0], vectors[:, 1]), len(set(classes)), seed) for seed in range(seeds)]
    groups = [2 * clustering.cluster + np.array(clustering.reversed) for clustering in found]
    return np.array([(adjusted_rand_score(classes, g), adjusted_mutual_info_score(classes, g)) for g in groups])


def report(name: str, encoder: Any, sets: dict[str, list[Document]], seeds: int) -> None:
    table, couples, seconds = {}, 0, 0.0
    for title, documents in sets.items():
        start = time.perf_counter()
        instances, classes = given_couples(documents)
        vectors = encoder.encode(instances)
        seconds, couples = seconds + time.perf_counter() - start, couples + len(instances)
        table[title] = scores(vectors, classes, seeds)
    table["mean"] = np.mean(list(table.values()), axis=0)
    for title, rows in table.items():
        (ari, ami), spread = rows.mean(axis=0), rows.std(axis=0)
        print(f"{name:8} {title:12} ARI {ari:.3f} ± {spread[0]:.3f}   AMI {ami:.3f} ± {spread[1]:.3f}")
    if name == "deep":
        print(f"{name:8} {couples / seconds:,.0f} couples a second")


def student_speed(first: int, papers: int) -> tuple[float, float]:
    """Couples a second for the related couples of these ACL abstracts: from their tokens, and from their text."""
    documents, batches = read("corpora/acl.jsonl")[first : first + papers], []
    for start in range(0, papers, BATCH):
        near = instances_of(documents[start : start + BATCH])
        batches.append(near[statements.read(near).related >= statements.RELATED])
    encoding = sum(timed(shipped_student().encode, instances)[1] for instances in batches)
    tokenizing = sum(timed(tokenize, instances.tokens.texts)[1] for instances in batches)
    couples = sum(map(len, batches))
    return couples / encoding, couples / (encoding + tokenizing)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deep", action="store_true", help="also run the teacher, which takes about two minutes")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--papers", type=int, default=6000, help="how many each process is timed on")
    args = parser.parse_args()
    sets = {path.stem: read(f"discovery/{path.name}") for path in sorted((DATA / "discovery").glob("*.jsonl"))}
    report("context", shipped_student(), sets, args.seeds)
    if args.papers:
        alone, whole = summed_rates("benchmarks.discovery:student_speed", args.papers)
        print(f"context  {alone:,.0f} couples a second, or {whole:,.0f} with tokenizing their whole papers")
    if args.deep:
        report("deep", Teacher(), sets, args.seeds)


if __name__ == "__main__":
    main()
