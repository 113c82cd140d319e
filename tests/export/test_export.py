"""Each format is read back by another program, and gives the store's rows."""

import csv
import io
import json

import networkx
import pyarrow.parquet
import pytest
import rdflib

from relstore import RelstoreError
from tests.summaries.garden import HOSTILE_ENTITY


def graphml(path):
    graph = networkx.read_graphml(path, force_multigraph=True)
    return [
        row | {"head": graph.nodes[a]["label"], "tail": graph.nodes[b]["label"]} for a, b, row in graph.edges(data=True)
    ]


def turtle(path):
    found = (
        rdflib.Graph()
        .parse(path)
        .query(
            """SELECT ?head ?type ?tail ?confidence WHERE {
        ?s rdf:subject ?h ; rdf:predicate ?p ; rdf:object ?t ; <urn:relstore:term:confidence> ?confidence .
        ?h ?p ?t . ?h rdfs:label ?head . ?p rdfs:label ?type . ?t rdfs:label ?tail }"""
        )
    )
    return [{name: str(value) for name, value in row.asdict().items()} for row in found]


READERS = {
    "csv": lambda path: [
        r | {"head": r["head"].removeprefix("'")} for r in csv.DictReader(io.StringIO(path.read_text()))
    ],
    "json": lambda path: json.loads(path.read_text()),
    "jsonl": lambda path: list(map(json.loads, path.read_text().splitlines())),
    "parquet": lambda path: pyarrow.parquet.read_table(path).to_pylist(),
    "graphml": graphml,
    "ttl": turtle,
}


def triples(rows):
    return sorted((row["head"], row["type"], row["tail"], float(row["confidence"])) for row in rows)


@pytest.mark.parametrize("suffix", READERS)
def test_formats_hold_the_views_rows(garden, command, tmp_path, suffix):
    path = tmp_path / f"out.{suffix}"
    for kind in ("relations", "facts"):
        command("export", kind, "-o", path)
        assert triples(READERS[suffix](path)) == triples(garden.sql(f"SELECT * FROM {kind}"))
    assert HOSTILE_ENTITY in [row["head"] for row in READERS[suffix](path)]
    assert garden.export(path, min_confidence=0.95) == 0 and READERS[suffix](path) == []


@pytest.mark.parametrize("suffix", ["graphml", "ttl"])
def test_control_characters_leave_a_readable_file(garden, tmp_path, suffix):
    garden.sql("UPDATE entity SET name = %s WHERE name = 'neem oil'", ['neem\x01\n"""\\ oil'], write=True)
    garden.export(path := tmp_path / f"out.{suffix}", "facts")
    assert [row["head"][5:] for row in READERS[suffix](path) if "neem" in row["head"]] == ['\n"""\\ oil']


def test_standard_output_is_csv_with_no_formula(garden, command):
    rows = list(csv.DictReader(io.StringIO(command("export").stdout)))
    assert rows[0]["sentence"] == "WeedWiz outperforms HoeBot." and f"'{HOSTILE_ENTITY}" in [r["head"] for r in rows]


def test_frames_keep_whole_numbers_where_some_are_missing(garden):
    frame = garden.frame()
    assert frame["year"].isna().sum() == 1 and str(frame["year"].max()) == "2019"
    assert garden.frame("facts").iloc[0][["head", "papers"]].tolist() == ["straw mulch", 3]


def test_a_failure_leaves_the_old_file(garden, tmp_path):
    (folder := tmp_path / "out").mkdir()
    (path := folder / "out.csv").write_text("old")
    with pytest.raises(RelstoreError, match="nothing called"):
        garden.export(path, "gossip")
    assert path.read_text() == "old" and list(folder.iterdir()) == [path]


def test_annotations_go_to_a_folder(garden, command, tmp_path):
    command("export", "--format", "brat", "-o", tmp_path / "brat")
    assert "outperforms Arg1:" in (tmp_path / "brat" / "beats.ann").read_text()
    assert "--output FOLDER" in command("export", "--format", "brat", status=2).stderr
    assert "--model needs" in command("export", "--model", "standard", status=2).stderr
