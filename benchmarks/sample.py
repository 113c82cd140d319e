"""Print relations drawn at random from a corpus in your store, or summaries' top claims, for a reader to mark."""

import argparse
import random

from relstore import Store
from relstore.store.queries import Row

RELATIONS = (
    "SELECT head, type, tail, sentence FROM relations WHERE corpus = %s ORDER BY paper, head_mention, tail_mention"
)
CLAIMS = 20


def print_claims(store: Store, corpus: str, entity: str) -> None:
    print(f"# {entity}")
    for number, claim in enumerate(store.summarize(entity, corpus=corpus)["claims"][:CLAIMS], 1):
        print(line(number, claim["evidence"][0] | claim))


def line(number: int, row: Row) -> str:
    return f"{number}. ({row['head']} | {row['type']} | {row['tail']})  {' '.join(row['sentence'].split())}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--per-type", type=int, help="draw this many from each type instead")
    parser.add_argument("--claims", nargs="+", metavar="ENTITY", help="print these entities' top claims instead")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    draw = random.Random(arguments.seed).sample
    with Store() as store:
        if arguments.claims:
            for entity in arguments.claims:
                print_claims(store, arguments.corpus, entity)
            return
        rows, papers = store.sql(RELATIONS, [arguments.corpus]), store.corpus(arguments.corpus).count_papers()
    names = sorted({row["type"] for row in rows})
    print(f"{len(rows):,} relations of {len(names)} types in {papers:,} papers: {len(rows) / papers:.2f} a paper")
    groups = [[row for row in rows if row["type"] == name] for name in names] if arguments.per_type else [rows]
    drawn = [row for group in groups for row in draw(group, min(arguments.per_type or arguments.size, len(group)))]
    for number, row in enumerate(drawn, 1):
        print(line(number, row))


if __name__ == "__main__":
    main()
