"""The same two papers in the shapes that particular databases and libraries give them."""

import json

import pytest

from relstore.papers.readers import read

ONE = {"title": "One", "abstract": "Ice melts and ice flows.", "year": 2021}
TWO = {"title": "Two", "abstract": "Snow falls.", "year": 2020}
INDEX = {"Ice": [0], "melts": [1], "and": [2], "ice": [3], "flows.": [4]}
NOTICE = "Copyright of Ice is the property of Example and may not be copied."


def each(template):
    return "".join(template.format(**paper) for paper in (ONE, TWO))


def parts(paper):
    return {"metadata": {"title": paper["title"], "year": paper["year"]}, "abstract": [{"text": paper["abstract"]}]}


EXPORTS = {
    "ERIC": each("OWN - ERIC\nTI  - {title}\nDP  - {year}\nAB  - {abstract}\n\n"),
    "PMC": each("PMC - PMC{year}\nDP  - {year}\nTI  - {title}\nAB  - {abstract}\n\n"),
    "EBSCO": each(f"TY  - JOUR\nT1  - {{title}}\nY1  - {{year}}//\nN2  - {{abstract}}\nAB  - {NOTICE}\nER  - \n"),
    "OpenAlex table": f"title\tabstract\tyear\nOne\t{json.dumps(INDEX)}\t2021\nTwo\tSnow falls.\t2020",
    "Microsoft Academic": [ONE | {"abstract": json.dumps({"IndexLength": 5, "InvertedIndex": INDEX})}, TWO],
    "Scopus API": {"search-results": {"entry": [ONE, TWO]}},
    "Pandoc": {"references": [ONE, TWO]},
    "CORD-19": [parts(ONE), parts(TWO)],
    "by id": {"a": ONE, "b": TWO},
    "data frame": {name: {"0": ONE[name], "1": TWO[name]} for name in ONE},
    "columns": {name: [ONE[name], TWO[name]] for name in ONE},
}


@pytest.fixture
def records(tmp_path):
    def load(content, **options):
        (tmp_path / "export").write_text(content if isinstance(content, str) else json.dumps(content))
        return list(read([tmp_path / "export"], **options))

    return load


@pytest.mark.parametrize("vendor", EXPORTS)
def test_both_papers_are_read(records, vendor):
    assert [{name: getattr(record, name) for name in ONE} for record in records(EXPORTS[vendor])] == [ONE, TWO]


def test_a_full_text_in_json(records):
    body = [{"section": "Introduction", "text": "It is cold."}, {"section": "Method::Oven", "text": "We heat it."}]
    paper = ONE | {"pdf_parse": {"body_text": body}, "external_ids": [{"value": "7"}, {"value": "10.1234/a"}]}
    (opening,), (whole,) = records(paper), records(paper, full_text=True)
    assert (opening.text, opening.doi) == ("One\n\nIce melts and ice flows.\n\nIt is cold.", "10.1234/a")
    assert whole.text == f"{opening.text}\n\nWe heat it."


def test_an_anthology_paper_that_is_hosted_elsewhere_is_not_named_by_its_file(records):
    urls = "L08-1001", "https://aclanthology.org/2020.lrec-1.2.pdf", "http://example.org/2008/12_paper.pdf"
    papers = "".join(f"<paper id='1'><title>One</title><url>{url}</url><bibkey>key</bibkey></paper>" for url in urls)
    assert [record.id for record in records(f"<volume id='1'>{papers}</volume>")] == [
        "L08-1001",
        "2020.lrec-1.2",
        "key",
    ]


def test_jats_leaves_no_trace_of_citations_and_says_nothing_twice(records):
    cited = '<sup><xref ref-type="bibr">1</xref>–<xref ref-type="bibr">4</xref></sup>'
    formula = "<mml:math><mml:mi>T</mml:mi><mml:annotation>T</mml:annotation></mml:math>"
    (record,) = records(
        "<article><front><article-meta><title-group><article-title>Ice<break/>melts</article-title></title-group>"
        f"</article-meta></front><body><p>It melts{cited} at {formula}.</p>"
        "<sec><title>Next</title><p>Lee says:<disp-quote><p>Look.</p></disp-quote></p></sec></body></article>",
        full_text=True,
    )
    assert record.text.split("\n\n") == ["Ice melts", "It melts at T.", "Lee says:", "Look."]


def test_biblatex_sets_are_no_papers_and_a_book_may_have_a_booktitle_alone(records):
    found = records("@set{s, entryset={b}}\n@xdata{x, publisher={P}}\n@book{b, booktitle={One}}\n")
    assert [record.title for record in found] == ["One"]


def test_a_line_of_an_abstract_that_starts_with_an_at_sign_opens_no_entry(records):
    (record,) = records("@misc{a,\n title={One},\n abstract={We count\n@user mentions (n=3) here.}\n}\n")
    assert record.abstract == "We count @user mentions (n=3) here."
