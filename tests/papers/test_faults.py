"""Files as they really come, broken ones, and input past the limits."""

import gzip
import io
import json
import zipfile
from pathlib import Path

import pytest

from relstore.papers import limits
from relstore.papers.readers import bibtex, read
from relstore.papers.record import GivenEntity, GivenRelation, Problem, Record
from relstore.text import decoding


@pytest.fixture
def load(tmp_path):
    """Write a file, and any others beside it, and give its records and its problems."""

    def load(content, name="export.txt", **beside):
        for file, data in {name: content, **beside}.items():
            (tmp_path / file).write_bytes(data.encode() if isinstance(data, str) else data)
        results = list(read([tmp_path / name]))
        return [r for r in results if isinstance(r, Record)], [r for r in results if isinstance(r, Problem)]

    return load


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def pubmed(title):
    article = f"<Article><ArticleTitle>{title}</ArticleTitle></Article>"
    return f"<PubmedArticle><MedlineCitation>{article}</MedlineCitation></PubmedArticle>\n"


# What opens the file, a good record, a broken one, and what closes the file.
BROKEN = {
    "jsonl": ("", '{"title": "Paper N"}\n', '{"title": "Paper\n', ""),
    "json": ("[\n", ' {"title": "Paper N"},\n', ' {"title": Paper},\n', " null]"),
    "ris": ("", "TY  - JOUR\nTI  - Paper N\nER  - \n", "TY  - JOUR\n?? garbled\nER  - \n", ""),
    "bibtex": ("", "@article{k,\n title = {Paper N}}\n", "@article{k,\n title = {Paper {open,\n", ""),
    "bibtex glued": ("", "@ARTICLE{1,\n title={Paper N},}", "@ARTICLE{2,\n title={Paper {open},}", ""),
    "medline": ("", "PMID- 1\nTI  - Paper N\n\n", "PMID- 2\n\n", ""),
    "endnote": ("", "%0 Book\n%T Paper N\n\n", "%0 Book\n%D 2000\n\n", ""),
    "wos": ("FN x\nVR 1.0\n", "PT J\nTI Paper N\nER\n", "PT J\nER\n", "EF"),
    "csv quote": ("title,year\n", '"Paper N",2000\n', '"Paper,2000\n', ""),
    "csv quote alone": ("title,year\n", "Paper N,2000\n", '"Paper,2000\n', ""),
    "csv cells": ("title,year\n", "Paper N,2000\n", "Paper, with a comma,2000\n", ""),
    "xml": ("<PubmedArticleSet>\n", pubmed("Paper N"), pubmed("A <b> & B"), "</PubmedArticleSet>"),
    "xml not closed": ("<PubmedArticleSet>\n", pubmed("Paper N"), "<PubmedArticle><Med\n", "</PubmedArticleSet>"),
    "pubtator": ("", "N|t|Paper N\nN|a|Text.\n\n", "0|t|Paper\n0\t0\t3\tOther\tX\n\n", ""),
}


@pytest.mark.parametrize("kind", BROKEN)
@pytest.mark.parametrize("position", [0, 50, 99])
def test_one_broken_record_among_a_hundred(load, kind, position):
    opening, good, broken, closing = BROKEN[kind]
    parts = [good.replace("Paper N", f"Paper {n}") for n in range(99)]
    before = opening + "".join(parts[:position])
    records, (problem,) = load(before + broken + "".join(parts[position:]) + closing)
    assert [record.title for record in records] == [f"Paper {n}" for n in range(99)]
    assert 1 <= int(problem.place.removeprefix("line ")) - before.count("\n") <= 2
    assert f"export.txt, {problem.place}: " in str(problem)


def test_ris_with_empty_stray_missing_and_misplaced_tags(load):
    records, problems = load(
        "Provider: A database\n\n1.\nTY  - JOUR\nTI  - One\n"
        "AB  - A wrapped\nER stress abstract.\nKW  -\nAB  - \nER  -\n"
        "AB  - Stray\n\nLink to the full text\n2.\nTY - JOUR\nTI - Two\nN1  - A note\nPMID- 12\n"
        "TY  - JOUR\nTI  - Three\nER\n"
        "TI  - Four\nAB  - Early.\nTY  - JOUR\nPY  - 2001\nER  - \n"
        "TY  - JOUR\nTI  - Five"
    )
    assert [(r.title, r.abstract) for r in records] == [
        ("One", "A wrapped ER stress abstract."),
        *[("Two", ""), ("Three", ""), ("Four", "Early."), ("Five", "")],
    ]
    assert not problems


def test_bibtex_macros_keys_comments_and_cross_references(load):
    records, problems = load(
        "Scopus\nEXPORT DATE: today\n% @article{old, title = {Commented out}}\n"
        "@article{a, title = {One}, month = jul, journal = undefined, year = {2001}}\n"
        "@ARTICLE{O'Neil, Jr.2002,\n % a note, with a comma\n title = {C\\# for 5\n% more}, title = {Again},\n}\n"
        "@inproceedings{\n title = {Three}, crossref = {Volume}, author = {{Food and Drug Office} and Lee, K.}}\n"
        "@article{a,\ntitle={Four},}@article{a,\ntitle={Five},}\n"
        '@proceedings(volume, title = "Meeting", year = 2003)\n@Comment{jabref-meta: databaseType:bibtex;}\n'
    )
    assert {r.title: (r.id, r.year, r.venue) for r in records} == {
        "One": ("a", 2001, "undefined"),
        "C# for 5 % more": ("O'Neil, Jr.2002", None, None),
        "Three": (None, 2003, "Meeting"),
        "Four": ("a", None, None),
        "Five": ("a", None, None),
        "Meeting": ("volume", 2003, None),
    }
    assert records[-1].authors == ("Food and Drug Office", "Lee, K.")
    assert not problems


@pytest.mark.parametrize(
    ("table", "titles"),
    [
        ('sep=;\nMy search;\n;\n TITLE ;pub_year\n\nA, b;2001\n;\n TITLE ;pub_year\n"C\nd";2002\n', ["A, b", "C d"]),
        ('"Document Title","DOI"\n"The "best" way",""\n"Next",""\n', ['The "best" way', "Next"]),
        ('PT\tTI\tPY\nJ\t"Big" data\t2001\nJ\t"Open\t2002\nJ\tA 5"\t2003\n', ['"Big" data', '"Open', 'A 5"']),
        ('"Title",Pages,"DOI"\n"The "best", or so",3,""\n"Next",,""\n', ['The "best", or so', "Next"]),
        ('title,abstract\nOne,"At\n\\documentclass{minimal}"\n', ["One"]),
        ('title\nOne, two; three\n"Four, five"\n', ["One, two; three", "Four, five"]),
        ('Study title,year,cite\nOne,2001,"\n@article{k, title = {Other}}"\n', ["One"]),
    ],
)
def test_tables_as_people_and_databases_write_them(load, table, titles):
    records, problems = load(table, "export.csv")
    assert ([record.title for record in records], problems) == (titles, [])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ris", "", "the file is empty"),
        ("a.txt", "\ufeff \r\n", "the file is empty"),
        ("a.csv", "name,price\nnail,3\n", "no column of text (it has: name, price)"),
        ("a.txt", "name\tprice\nnail\t3\nbolt\t4\n", "no column of text"),
        ("a.csv", "a,b\n1,2\n", "no column of text"),
        ("a.csv", "title,year\n", "no rows"),
        ("a.ris", "<!DOCTYPE html><html>Please log in</html>", "seems to be an HTML page. relstore reads RIS"),
        ("a.xml", "<?xml version='1.0'?><shop><item/></shop>", "seems to be XML of another kind"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "seems to be an image"),
        ("a.txt", bytes(range(256)), "seems to be binary data"),
        ("a.txt", "Record #1 of 2\nID: CN-1\nTI: One\n", "a list for people to read"),
        ("a.txt", 'K. Sato, "One," 2021.\nAbstract: Ice melts.\n\n' * 3, "a list for people to read"),
        ("a.py", "print(1)\n", "in no known format"),
        ("a.docx", zipped(**{"[Content_Types].xml": "", "word/document.xml": ""}), "a Word document"),
        ("a.xlsx", zipped(**{"[Content_Types].xml": "", "xl/workbook.xml": "?"}), "the workbook is damaged"),
        ("a.json", '{"name": "a package", "description": "No paper."}', "no title, abstract or text"),
        ("a.zip", zipped(a="text")[:30], "the archive is damaged"),
        ("a.gz", gzip.compress(b"Some text.")[:-9], "the archive is damaged"),
        ("a.ann", "T1\tX 0 1\ta\n", "a.txt is not beside them"),
        ("a.txt", "USAGE(P.1,P.2)\n", "with their XML file"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_file_that_gives_no_paper_gets_its_own_message(load, name, content, cause):
    records, (problem,) = load(content, name)
    assert not records
    assert cause in problem.cause
    assert "encoding" not in problem.cause


@pytest.mark.parametrize("content", ['{"title": "One"}', '[\n{"title": "One"}\n]', '{"data": [\n{"title": "One"}\n]}'])
def test_json_with_a_comment_above_it(load, content):
    records, problems = load(f"// My papers\n{content}\n", "export.json")
    assert ([record.title for record in records], problems) == (["One"], [])


def test_a_folder_is_read_in_order_without_what_is_no_paper(tmp_path):
    (tmp_path / "b").mkdir()
    for name in "c.txt", "b/z.txt", "a.txt", ".hidden.txt", "README.md", "annotation.conf":
        (tmp_path / name).write_bytes(b"A title\r\n\r\nSome text.\r\n")
    (tmp_path / "b/loop").symlink_to(tmp_path)
    missing, *records = read([tmp_path, tmp_path / "a.txt", tmp_path / "absent"])
    assert str(missing) == f"{tmp_path}/absent: there is no such file or folder"
    assert [record.id for record in records] == ["a", "z", "c"]
    assert (records[0].title, records[0].text) == ("A title", "A title\r\n\r\nSome text.\r\n")


def test_a_text_file_that_quotes_bibtex_is_one_paper(load):
    (record,), _ = load("Abstract\n\n" + "We tag text. " * 50 + "\n@article{us, title = {Cite us}}\n")
    assert record.format == "plain"


def test_given_text_keeps_its_offsets(load):
    entities = [{"id": "a", "start": 6, "end": 10, "type": "Method"}, {"id": 2, "start": 6, "end": 9}]
    relations = [{"head": "a", "tail": 2, "label": label} for label in (None, "X\0", "X\0")]
    paper = {"id": 7, "text": "😀\0\ud800\r\n CRFs <b>", "entities": entities, "relations": relations}
    (record,), _ = load(json.dumps(paper))
    assert (record.id, record.text) == ("7", "😀 \ufffd\r\n CRFs <b>")
    assert record.entities == (GivenEntity("a", 6, 10, "Method"), GivenEntity("2", 6, 9))
    assert record.relations == (GivenRelation("a", "2"), GivenRelation("a", "2", "X "))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"entities": [{"id": "a", "start": 2, "end": 99}]}, "no span of a text of 5 characters"),
        ({"entities": [{"id": "a", "start": 0, "end": 1}] * 2}, "two entities have the id 'a'"),
        ({"entities": [{"id": "a", "start": "0", "end": 1}]}, "whole numbers"),
        ({"entities": "a"}, "list of objects"),
        ({"relations": [{"head": "a", "tail": "b"}]}, "'a', which the paper lacks"),
        ({"id": "x" * (limits.MAX_ID + 1)}, "over the limit of 300"),
        ({"title": "x" * (limits.MAX_TITLE + 1)}, "over the limit of 3,000"),
        ({"text": "x" * (limits.MAX_TEXT + 1)}, "over the limit of 2,000,000"),
    ],
)
def test_a_bad_record_says_why(load, change, cause):
    records, (problem,) = load(json.dumps({"text": "Words"} | change) + '\n{"text": "Good"}\n')
    assert (len(records), problem.place) == (1, "line 1")
    assert cause in problem.cause


@pytest.mark.parametrize("field", ["abstract", "authors", "keywords", "year", "doi", "entities", "metadata"])
def test_nesting_that_the_parser_accepts_costs_at_most_its_record(load, field):
    for deep in "[" * 20_000 + "]" * 20_000, '{"name": ' * 20_000 + "1" + "}" * 20_000:
        records, problems = load(f'{{"title": "Deep", "{field}": {deep}}}\n{{"title": "Plain"}}\n')
        assert len(records) + len(problems) == 2
        assert records[-1].title == "Plain"


def test_deep_nesting_is_refused(load):
    for depth, refused in (limits.MAX_DEPTH - 5, False), (50_000, True):
        xml = "<PubmedArticleSet>" + pubmed("<i>" * depth + "Deep" + "</i>" * depth)
        for content in xml, '{"title": "Deep", "x": ' + "[" * depth + "]" * depth + "}":
            records, problems = load(content)
            assert (len(records), ["nested" in p.cause for p in problems]) == ((0, [True]) if refused else (1, []))


def test_xml_loads_and_expands_no_entity(load, tmp_path):
    (tmp_path / "other.txt").write_text("outside")
    doctype = f'<!DOCTYPE x [<!ENTITY file SYSTEM "{(tmp_path / "other.txt").as_uri()}"><!ENTITY own "inside">]>'
    records, problems = load(f"{doctype}<PubmedArticleSet>{pubmed('&file;')}{pubmed('&own;')}{pubmed('&alpha;')}")
    assert [record.title for record in records] == ["α"]
    assert ["not defined" in problem.cause for problem in problems] == [True, True]


def test_archives_that_expand_too_far_or_nest_too_deep_are_refused(load, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION", 10_000)
    text = b'{"title": "A"}' + b" " * 3_000_000
    for archive in gzip.compress(text), zipped(a=text), zipped(a=gzip.compress(text), b=gzip.compress(text)):
        records, (problem,) = load(archive)
        assert (records, "expands to over 200 times" in problem.cause) == ([], True)
    _, (problem,) = load(zipped(a=zipped(b=zipped(c=zipped(d="Text.")))))
    assert "nested over 3 deep" in problem.cause


@pytest.mark.parametrize(
    "opening", ["TY  - JOUR\nAB  - ", "@article{k, title = {", "<PubmedArticleSet><PubmedArticle>"]
)
def test_an_endless_record_is_refused(load, monkeypatch, opening):
    monkeypatch.setattr(limits, "MAX_RECORD", 10_000)
    _, (problem,) = load(opening + "word\n" * 10_000)
    assert "line 1 is over the limit of 10,000 characters" in problem.cause


def test_plain_bibtex_entries_read_as_bibtexparser_reads_them(load, monkeypatch):
    text = "@book{a,\n title = {A {B {C}}, d = e}, year = 2001, journal = j,\n author={F}\n}\n@misc{b,title={G},}\n"
    quick = load(text)
    monkeypatch.setattr(bibtex, "_plain_fields", lambda text: [])
    assert load(text) == quick
    assert [record.title for record in quick[0]] == ["A B C, d = e", "G"]


def test_bibtex_macros_cannot_grow_without_end(load):
    doubling = "".join(f"@string{{m{n + 1} = m{n} # m{n}}}\n" for n in range(60))
    _, (problem,) = load('@string{m0 = "word"}\n' + doubling)
    assert "a macro expands to over the limit" in problem.cause


@pytest.mark.parametrize("kind", ["jsonl", "csv cells", "xml", "ris", "bibtex"])
def test_large_files_stream(tmp_path, monkeypatch, kind):
    opening, good, _, closing = BROKEN[kind]
    (tmp_path / "big").write_text(opening + good * (4 * decoding.BLOCK_BYTES // len(good)) + closing)
    sizes, decode = [], decoding.decode
    monkeypatch.setattr(decoding, "decode", lambda data: sizes.append(len(data)) or decode(data))
    assert next(read([tmp_path / "big"])).title == "Paper N"
    assert max(sizes) == decoding.BLOCK_BYTES
    assert sum(sizes) < 3 * decoding.BLOCK_BYTES


@pytest.mark.parametrize("sample", sorted((Path(__file__).parent / "samples").glob("*.xml")), ids=lambda p: p.name)
def test_records_are_the_same_wherever_the_blocks_end(monkeypatch, sample):
    whole, blocks = list(read([sample])), decoding.blocks
    monkeypatch.setattr(decoding, "blocks", lambda stream, size=7: blocks(stream, size))
    assert list(read([sample])) == whole
