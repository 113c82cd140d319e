"""Each layout has the summary's content, and keeps the papers' text as text."""

import csv
import io
import json
import shutil
import subprocess
import sys

import bibtexparser
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from pdfminer.high_level import extract_text

from relstore import RelstoreError
from relstore.summaries import latex
from tests.summaries.garden import HOSTILE, HOSTILE_ENTITY

TITLE = HOSTILE.partition(" \x1b")[0]


def test_the_terminal(garden, command):
    printed = command("summarize", "crop", "rotation", "--top", 20).stdout
    assert "straw mulch is used for crop rotation  4 papers, 2001–2005; also as organic crop rotation" in printed
    assert "“Our [straw mulch] is used for {crop rotation}.”" in printed
    assert "robotic crop rotation  from 0% in 2000 (0 of 12; 0–24%) to 100% in 2020 (12 of 12; 76–100%)" in printed
    assert "but: crop rotation does not reduce root rot" in printed
    assert "<script>alert(1)</script>" in printed and "\x1b" not in printed


def test_json_and_csv(garden, command):
    summary = json.loads(command("summarize", "CR", "--format", "json").stdout)
    assert summary == garden.summarize("CR")
    rows = list(csv.DictReader(io.StringIO(command("summarize", "CR", "--format", "csv").stdout)))
    assert len(rows) == len(summary["claims"]) and f"'{HOSTILE_ENTITY}" in [row["head"] for row in rows]


def test_markdown(garden, command):
    source = command("summarize", "CR", "--format", "markdown").stdout
    page = BeautifulSoup(MarkdownIt("commonmark").enable("table").render(source), "html.parser")
    assert TITLE in page.ol.get_text() and f"{HOSTILE_ENTITY} is used for crop rotation" in page.get_text()
    assert not page.find_all(["script", "a", "b"]) and page.table.th.string == "years"


def test_html_is_one_file(garden, command, tmp_path):
    command("summarize", "CR", "-o", tmp_path / "summary.html")
    page = BeautifulSoup((tmp_path / "summary.html").read_text(), "html.parser")
    assert TITLE in page.get_text() and page.svg and not page.find_all(["script", "link", "img", "form", "b"])
    assert all(link["href"].startswith("#paper-") for link in page.select("a[href]"))


def test_latex_leaves_the_users_bibliography_alone(garden, command, tmp_path):
    (tmp_path / "review.bib").write_text("mine")
    command("summarize", "CR", "-o", tmp_path / "review.tex")
    entries = bibtexparser.parse_file(str(tmp_path / "review-references.bib"))
    assert not entries.failed_blocks and entries.entries_dict["mulch0"]["year"] == "2001"
    assert r"\input" not in (tmp_path / "review.tex").read_text() + (tmp_path / "review-references.bib").read_text()
    assert (tmp_path / "review.bib").read_text() == "mine"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex: apt install texlive-latex-base")
def test_latex_compiles_with_any_character(garden, command, tmp_path):
    source = command("summarize", "CR", "--format", "latex").stdout
    alphabet = latex.escape(" ".join(map(chr, [*range(1, 0x500), *range(0x2000, 0x2300)])))
    (tmp_path / "s.tex").write_text(source.replace(r"\end{document}", alphabet.replace(" ", "\n") + r"\end{document}"))
    for call in (["pdflatex", "-halt-on-error", "s"], ["bibtex", "s"], ["pdflatex", "-halt-on-error", "s"]):
        done = subprocess.run(call, cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL, check=False)
        assert done.returncode == 0, done.stdout[-800:]
    text = " ".join(extract_text(tmp_path / "s.pdf").split())
    assert "<script>alert(1)</script>" in text and "Field and Hedge, Ltd, UK" in text and "U+82D4" in text


def test_an_output_needs_a_format_and_a_folder(garden, command, tmp_path):
    with pytest.raises(RelstoreError, match="names no format"):
        command("summarize", "-o", tmp_path / "summary.doc")
    with pytest.raises(RelstoreError, match="no such folder"):
        command("summarize", "-o", tmp_path / "lost" / "summary.md")


def test_a_summary_imports_no_heavy_library(garden):
    call = [sys.executable, "-X", "importtime", "-m", "relstore", "summarize", "CR"]
    done = subprocess.run(call, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "psycopg" in imported and not imported & {"numpy", "sqlalchemy", "flask", "jinja2"}
