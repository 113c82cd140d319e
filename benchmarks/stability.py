"""How many relations keep their type id when a corpus grows by a tenth and its types are discovered anew."""

import argparse
import random
import tempfile
from pathlib import Path

from relstore import Store
from training.data import DATA

RELATIONS = "SELECT paper, head_mention, tail_mention, type_id FROM relations WHERE corpus = %s"


def main() -> None:
    parser = argparse.ArgumentParser(description=f"{__doc__} The corpus is left in your own store.")
    parser.add_argument("corpus", choices=["acl", "pubmed"])
    corpus = parser.parse_args().corpus
    lines = (DATA / f"corpora/{corpus}.jsonl").read_bytes().splitlines(keepends=True)
    random.Random(0).shuffle(lines)
    found = []
    with Store() as store, tempfile.TemporaryDirectory() as folder:
        for part in lines[len(lines) // 11 :], lines[: len(lines) // 11]:
            Path(folder, "papers.jsonl").write_bytes(b"".join(part))
            store.add(Path(folder, "papers.jsonl"), corpus=corpus)
            store.discover(corpus=corpus)
            found.append({tuple(row.values()) for row in store.sql(RELATIONS, [corpus])})
    print(f"{len(found[0] & found[1]) / len(found[0]):.1%} of {len(found[0]):,} relations keep their type id")


if __name__ == "__main__":
    main()
