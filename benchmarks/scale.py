"""`relstore run` on a large synthetic corpus against its first tenth, and then the queries on the large store."""

import argparse
import tempfile
from itertools import islice
from pathlib import Path

from benchmarks import queries, synthetic
from benchmarks.harness import cost_of, scratch_store
from relstore import Store

COUNTS = """
SELECT (SELECT count(*) FROM paper) AS papers, (SELECT count(*) FROM entity) AS entities,
       (SELECT count(*) FROM relation) AS relations, pg_database_size(current_database()) / 2^20 AS megabytes
"""
COLUMNS = "papers", "entities", "relations", "seconds", "largest process MB", "store MB / 1,000"


def measure(papers: Path) -> float:
    """Run in the present store, which is new, and print a row. Making the store is not counted."""
    with Store() as store:
        empty = store.sql(COUNTS)[0]["megabytes"]
        cost = cost_of("run", papers)
        found = store.sql(COUNTS)[0]
    size = (found["megabytes"] - empty) * 1000 / found["papers"]
    row = [f"{found[name]:,}" for name in COLUMNS[:3]]
    row += [f"{cost.seconds:.1f}", f"{cost.largest_megabytes:,.0f}", f"{size:.1f}"]
    print(*(cell.rjust(len(name) + 4) for cell, name in zip(row, COLUMNS, strict=True)), flush=True)
    return cost.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=300_000, help="in the large corpus (default: %(default)s)")
    parser.add_argument("--seconds", type=float, default=5, help="for each query (default: %(default)s)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        large, small = synthetic.write(Path(folder, "large.jsonl"), arguments.papers), Path(folder, "small.jsonl")
        with large.open("rb") as lines:
            small.write_bytes(b"".join(islice(lines, arguments.papers // 10)))
        print(*(name.rjust(len(name) + 4) for name in COLUMNS))
        with scratch_store():
            base = measure(small)
        with scratch_store():
            print(f"Ten times the papers take {measure(large) / base:.1f} times as long.\n", flush=True)
            queries.report("default", arguments.seconds)


if __name__ == "__main__":
    main()
