"""How long a summary takes from the command line, and each kind of page from a running server.

    python -m benchmarks.pages --corpus NAME [--entity "machine translation"] [--repeats 5]

It reads the store that RELSTORE_DB or RELSTORE_HOME names, and changes nothing. The server remembers summaries until
the store changes, so the pages are timed as a reader finds them, and then with a transaction before each request.
"""

import subprocess
import time
from statistics import median
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import click

from benchmarks.harness import PROGRAM, relstore, timed
from relstore import Store

SETTLING = 15  # seconds for which a new server is left to prepare
_BUSIEST = """
SELECT (SELECT entity FROM entities WHERE corpus = %(corpus)s ORDER BY papers DESC LIMIT 1) AS entity,
       (SELECT entity FROM entities WHERE corpus = %(corpus)s AND NOT general ORDER BY papers DESC LIMIT 1) AS term,
       (SELECT type_id FROM relation_types WHERE corpus = %(corpus)s ORDER BY size DESC LIMIT 1) AS type_id,
       (SELECT paper FROM relations WHERE corpus = %(corpus)s GROUP BY paper ORDER BY count(*) DESC LIMIT 1) AS paper
"""


@click.command()
@click.option("--corpus", default="default")
@click.option("--entity", default="machine translation")
@click.option("--repeats", default=5)
def main(corpus: str, entity: str, repeats: int) -> None:
    with Store() as store:
        busiest = store.sql(_BUSIEST, {"corpus": corpus})[0]
    entities = list(dict.fromkeys([entity, busiest["term"], busiest["entity"]]))
    pages = {
        "map of types": "",
        **{f"entity: {name}": "summary?" + urlencode({"name": name}) for name in entities},
        "corpus summary": "summary",
        "largest type": f"type/{busiest['type_id']}",
        "paper with most relations": "paper?" + urlencode({"id": busiest["paper"]}),
        "between two entities": "between?" + urlencode({"one": entity, "two": busiest["term"]}),
        "search: common words": "search?" + urlencode({"q": entity}),
        "search: a word in no paper": "search?q=xylographer",
        "decisions": "decisions",
    }
    print(f"{'':44}{'first, ms':>10}{'median':>10}")
    for words in [*([name] for name in entities), []]:
        times = [timed(relstore, "summarize", *words, "--corpus", corpus)[1] for _ in range(repeats)]
        _report(" ".join(["relstore summarize", *words]), times)
    fetch = build_opener(ProxyHandler({})).open

    def seconds(url: str, changed: Store | None = None) -> float:
        if changed:
            changed.db.execute("SELECT pg_current_xact_id()")
        return timed(lambda: fetch(url).read())[1]

    with subprocess.Popen([PROGRAM, "serve", "--port", "0", "--corpus", corpus], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().decode().split()[-1]
            time.sleep(SETTLING)
            for name, path in pages.items():
                _report(name, [seconds(address + path) for _ in range(repeats)])
            with Store() as store:
                for name, path in pages.items():
                    if path.startswith("summary"):
                        _report(f"changed: {name}", [seconds(address + path, store) for _ in range(repeats)])
        finally:
            server.terminate()


def _report(name: str, times: list[float]) -> None:
    print(f"{name:44}{1000 * times[0]:10.0f}{1000 * median(times):10.0f}")


if __name__ == "__main__":
    main()
