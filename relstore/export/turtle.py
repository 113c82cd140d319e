"""Rows as RDF Turtle. Each gives the triple head, type, tail, and an rdf:Statement about it with the other columns.

It is written as it is read: a graph in rdflib takes minutes and gigabytes for a large corpus.
"""

from typing import Any, BinaryIO
from urllib.parse import quote

from relstore.export.rows import Rows
from relstore.tabular import as_json

_PREFIXES = """@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix rs: <urn:relstore:term:> .

"""


def write(rows: Rows, file: BinaryIO) -> None:
    labelled: set[str] = set()

    def resource(kind: str, key: Any, label: str) -> str:
        iri = f"<urn:relstore:{quote(rows.corpus, safe='')}:{kind}:{quote(str(key), safe='')}>"
        if iri not in labelled:
            labelled.add(iri)
            # JSON's strings, numbers and truth values are all Turtle's too.
            file.write(f"{iri} a rs:{kind.capitalize()} ; rdfs:label {as_json(label)} .\n".encode())
        return iri

    file.write(_PREFIXES.encode())
    for row in rows:
        head, tail = (resource("entity", name, name) for name in (row.pop("head"), row.pop("tail")))
        predicate = resource("type", row.pop("type_id"), row.pop("type"))
        about = {name: as_json(value) for name, value in row.items() if value is not None}
        if "paper" in row:
            about["paper"] = resource("paper", row["paper"], row["paper"])
        details = "".join(f" ;\n    rs:{name} {value}" for name, value in about.items())
        statement = f"[] a rdf:Statement ; rdf:subject {head} ; rdf:predicate {predicate} ; rdf:object {tail}{details}"
        file.write(f"{head} {predicate} {tail} .\n{statement} .\n".encode())
