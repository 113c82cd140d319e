"""How long everyday queries take while 8 clients ask without pause. It reads a corpus of your own store.

`benchmarks.scale` runs it on the large synthetic corpus.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any

import numpy as np
import psycopg

from benchmarks.harness import timed
from relstore import Store

CLIENTS = 8
FACTS = "SELECT * FROM facts_about(%(key)s, 20, %(corpus)s)"
ENDS = "SELECT unnest(ARRAY[head, tail]) AS entity FROM relations WHERE corpus = %s"
# Each query, and the query from whose rows its key is drawn.
QUERIES = {
    "facts about an entity, each as likely": (FACTS, f"SELECT DISTINCT entity FROM ({ENDS}) ends"),
    "facts about an entity, by its relations": (FACTS, ENDS),
    "a type's best relations": (
        "SELECT head, tail, paper, sentence FROM best_relations(%(key)s, 10)",
        "SELECT type_id FROM relation_types WHERE corpus = %s",
    ),
    "a paper's relations": (
        "SELECT * FROM relations WHERE corpus = %(corpus)s AND paper = %(key)s",
        "SELECT paper FROM papers WHERE corpus = %s",
    ),
}


def latencies(url: str, text: str, corpus: str, keys: list[Any], seconds: float) -> list[float]:
    def client(seed: int) -> list[float]:
        chance, found = Random(seed), []
        with psycopg.connect(url, autocommit=True, options="-c search_path=relstore") as db:
            end = time.monotonic() + seconds
            while time.monotonic() < end:
                found.append(timed(db.execute, text, {"corpus": corpus, "key": chance.choice(keys)})[1])
        return found

    with ThreadPoolExecutor(CLIENTS) as clients:
        return [each for found in clients.map(client, range(CLIENTS)) for each in found]


def report(corpus: str, seconds: float) -> None:
    print(f"{f'{CLIENTS} clients':42}{'queries':>8}{'median ms':>11}{'95th ms':>9}")
    with Store() as store:
        store.db.execute("VACUUM ANALYZE")  # as autovacuum would, in the middle of the measurement
        for name, (text, source) in QUERIES.items():
            sample = f"SELECT * FROM ({source}) keys ORDER BY random() LIMIT 20000"
            store.db.execute("SELECT setseed(0)")
            keys = [key for (key,) in store.db.execute(sample, [corpus])]
            found = latencies(store.url, text, corpus, keys, seconds)
            median, high = 1000 * np.percentile(found, [50, 95])
            print(f"{name:42}{len(found):8,}{median:11.1f}{high:9.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", default="default")
    parser.add_argument("--seconds", type=float, default=5, help="for each query (default: %(default)s)")
    arguments = parser.parse_args()
    report(arguments.corpus, arguments.seconds)


if __name__ == "__main__":
    main()
