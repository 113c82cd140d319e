"""One suite for all readers: each sample holds the same two papers."""

import csv
import gzip
import io
import sys
import zipfile
from dataclasses import replace
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from relstore.papers.readers import read
from relstore.papers.record import Problem, Record

SAMPLES = sorted((Path(__file__).parent / "samples").iterdir())
WITHOUT_KEYWORDS = {"acl.xml", "arxiv.json", "arxiv.xml", "semantic_scholar.json"}
FULL_TEXTS = [sample for sample in SAMPLES if sample.name in ("jats.xml", "tei.xml")]
each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)


def papers(path):
    return [replace(record, source="", place="") for record in read([path])]


@each_sample
def test_every_field_is_read(sample):
    first, second = read([sample])
    assert first.title == "Naïve Bayes for tagging, revisited"
    assert first.abstract == "We use naïve Bayes for tagging. It beats a CRF by 5% on news & blogs."
    assert first.text.startswith(f"{first.title}\n\n{first.abstract}")
    assert (first.year, first.venue, first.doi) == (2019, "Journal of Tagging", "10.1234/tag.2019.7")
    assert first.authors == ("Müller, Anna", "Okafor, Ben")
    assert first.keywords == (() if sample.name in WITHOUT_KEYWORDS else ("tagging", "naïve Bayes"))
    assert (first.source, first.english, first.entities) == (str(sample.resolve()), True, None)
    assert second.title == "Grain growth in thin copper films"
    assert second.abstract == "Annealing increases the grain size of copper films."
    assert (second.year, second.venue, second.doi) == (2021, "Thin Films", "10.1234/films.21")
    assert (second.authors, second.keywords) == (("Sato, Ken",), ())


@each_sample
@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("cp1252", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)
def test_encoding_line_ends_and_name_change_nothing(sample, encoding, line_end, tmp_path):
    saved = tmp_path / "export.txt"
    saved.write_bytes(("\n" + sample.read_text("utf-8")).replace("\n", line_end).encode(encoding))
    assert papers(saved) == papers(sample)


@each_sample
def test_gzip_zip_and_standard_input_change_nothing(sample, tmp_path, monkeypatch):
    packed = gzip.compress(sample.read_bytes())
    with zipfile.ZipFile(tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("inner/export.gz", packed)
    assert papers(tmp_path / "all.zip") == papers(sample)
    assert next(read([tmp_path / "all.zip"])).source == f"{tmp_path}/all.zip/inner/export.gz"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(packed)))
    assert papers("-") == papers(sample)


@each_sample
def test_a_file_cut_anywhere_gives_records_or_problems(sample, tmp_path):
    data = sample.read_bytes()
    for end in range(1, len(data), len(data) // 25):
        (tmp_path / sample.name).write_bytes(data[:end])
        assert {type(result) for result in read([tmp_path / sample.name])} <= {Record, Problem}


@pytest.mark.parametrize("sample", FULL_TEXTS, ids=lambda path: path.name)
def test_a_full_text_gives_its_introduction_or_its_body_but_never_its_references(sample):
    def body(**options):
        return next(read([sample], **options)).text.split("\n\n")[2:]

    assert body() == ["The task is old.", "We take it up again."]
    assert body(full_text=True) == ["The task is old.", "We take it up again.", "We count things."]


def test_a_workbook_reads_as_its_table_does(tmp_path):
    table = Path(__file__).parent / "samples/papers.csv"
    book = openpyxl.Workbook()
    book.active.append(["Notes on my search"])
    sheet = book.create_sheet("Results")
    sheet.append(["Title", "My search"])
    sheet.append([])
    for number, row in enumerate(csv.reader(table.read_text("utf-8").splitlines())):
        sheet.append([*row[:2], date.fromisoformat(row[2]) if number else row[2], *row[3:]])
    book.save(tmp_path / "search.xlsx")
    assert [replace(paper, format="csv") for paper in papers(tmp_path / "search.xlsx")] == papers(table)
    assert papers(Path(__file__).with_name("papers.xls")) == papers(tmp_path / "search.xlsx")
    assert next(read([tmp_path / "search.xlsx"])).place == "sheet Results, row 4"
