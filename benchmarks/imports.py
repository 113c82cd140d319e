"""`relstore add` on a large export, against the bare parser library on the same file.

The target is at most twice the library's time, or 10 s if that is more. The records are PubMed abstracts, repeated
under new titles and DOIs so that none is a duplicate.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import IO, Any
from xml.sax.saxutils import escape

import bibtexparser
import rispy
from lxml import etree

from training.data import read

Paper = dict[str, Any]


def papers(count: int) -> Iterator[Paper]:
    for number, paper in enumerate(islice(cycle(read("corpora/pubmed.jsonl")), count), 1):
        yield {
            "id": str(number),
            "title": f"{paper['title']} Part {number}",
            "abstract": paper["abstract"],
            "year": paper["year"],
            "journal": paper["topic"],
            "doi": f"10.5555/{number}",
            "authors": [f"Author{number + n}, A." for n in range(5)],
            "keywords": paper["title"].split()[:5],
        }


def write_ris(file: IO[str], records: Iterable[Paper]) -> None:
    tags = {"ID": "id", "TI": "title", "AB": "abstract", "PY": "year", "T2": "journal", "DO": "doi"}
    for paper in records:
        lines = [("TY", "JOUR"), *((tag, paper[field]) for tag, field in tags.items())]
        lines += [("AU", name) for name in paper["authors"]] + [("KW", word) for word in paper["keywords"]]
        file.writelines(f"{tag}  - {value}\n" for tag, value in [*lines, ("ER", "")])


def write_bibtex(file: IO[str], records: Iterable[Paper]) -> None:
    for paper in records:
        fields = {name: str(paper[name]) for name in ("title", "abstract", "year", "journal", "doi")}
        fields |= {"author": " and ".join(paper["authors"]), "keywords": ", ".join(paper["keywords"])}
        entry = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items()).replace("%", "\\%")
        file.write(f"@article{{p{paper['id']},\n{entry}}}\n\n")


def write_csv(file: IO[str], records: Iterable[Paper]) -> None:
    writer = csv.writer(file)
    for number, paper in enumerate(records):
        if not number:
            writer.writerow(paper)
        writer.writerow("; ".join(value) if isinstance(value, list) else value for value in paper.values())


def write_pubmed(file: IO[str], records: Iterable[Paper]) -> None:
    file.write("<PubmedArticleSet>\n")
    for paper in records:
        authors = "".join(
            "<Author><LastName>{}</LastName><ForeName>{}</ForeName></Author>".format(*name.split(", "))
            for name in paper["authors"]
        )
        keywords = "".join(f"<Keyword>{escape(word)}</Keyword>" for word in paper["keywords"])
        file.write(
            f"<PubmedArticle><MedlineCitation><PMID>{paper['id']}</PMID><Article><Journal><JournalIssue><PubDate>"
            f"<Year>{paper['year']}</Year></PubDate></JournalIssue><Title>{paper['journal']}</Title></Journal>"
            f"<ArticleTitle>{escape(paper['title'])}</ArticleTitle><Abstract><AbstractText>{escape(paper['abstract'])}"
            f"</AbstractText></Abstract><AuthorList>{authors}</AuthorList></Article><KeywordList>{keywords}"
            f'</KeywordList></MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">{paper["doi"]}'
            "</ArticleId></ArticleIdList></PubmedData></PubmedArticle>\n"
        )
    file.write("</PubmedArticleSet>\n")


# How to write the format, the library, and how many records it finds in the open file.
FORMATS: dict[str, tuple[Callable[[IO[str], Iterable[Paper]], None], str, Callable[[Any], int]]] = {
    "RIS": (write_ris, "rispy", lambda file: len(rispy.load(file))),
    "BibTeX": (write_bibtex, "bibtexparser", lambda file: len(bibtexparser.parse_string(file.read()).entries)),
    "CSV": (write_csv, "csv", lambda file: len(list(csv.DictReader(file)))),
    "PubMed XML": (write_pubmed, "lxml", lambda file: len(etree.parse(file.name).getroot())),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=50_000)
    count = parser.parse_args().records
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        environment = {k: v for k, v in os.environ.items() if k != "RELSTORE_DB"} | {"RELSTORE_HOME": f"{folder}/home"}

        def relstore(*arguments: str) -> str:
            command = [str(Path(sys.executable).with_name("relstore")), *arguments]
            return subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout.strip()

        relstore("sql", "SELECT 1")  # starts the server and makes the schema
        print(f"{'format':<12}{'library':<14}{'records':>8}{'library s':>11}{'add s':>8}{'target s':>10}  add says")
        try:
            for name, (write, library, parse) in FORMATS.items():
                path = Path(folder) / library
                with path.open("w", encoding="utf-8", newline="") as file:
                    write(file, papers(count))
                start = time.perf_counter()
                with path.open(encoding="utf-8", newline="") as file:
                    found = parse(file)
                bare = time.perf_counter() - start
                report = relstore("add", str(path), "--corpus", library)
                ours = time.perf_counter() - start - bare
                print(f"{name:<12}{library:<14}{found:>8}{bare:>11.1f}{ours:>8.1f}{max(2 * bare, 10):>10.1f}  {report}")
        finally:
            relstore("db", "stop")


if __name__ == "__main__":
    main()
