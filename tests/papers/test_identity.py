"""One paper, one row: which records merge, which stay apart, and which replace each other."""

import itertools

import pytest

from relstore import RelstoreError
from relstore.papers import identity

TITLE = "Naïve parsing of very long sentences"
SHORT = {"id": "a", "title": TITLE, "year": 2020, "abstract": "We parse.", "keywords": ["parsing"]}
FULL = {
    "id": "b",
    "title": "NAIVE parsing of very-long sentences.",
    "year": 2020,
    "abstract": "We parse long sentences with a chart parser.",
    "keywords": ["Parsing", "charts"],
    "venue": "ACL",
}
ANNOTATED = {"text": "CRFs tag.", "title": TITLE, "year": 2020, "entities": [{"id": "e", "start": 0, "end": 4}]}


@pytest.fixture
def papers_of(store, jsonl):
    """The papers that records give when each comes in a file of its own, which must be the same in every order."""

    def add(*records):
        results = []
        for n, order in enumerate(itertools.permutations(enumerate(records))):
            for place, record in order:
                store.add(jsonl([record], f"{place}.jsonl"), corpus=f"c{n}")
            wanted = "SELECT paper, title, abstract, venue, doi, keywords FROM papers WHERE corpus = %s ORDER BY paper"
            results.append(store.sql(wanted, [f"c{n}"]))
        assert all(result == results[0] for result in results)
        return results[0]

    return add


def test_the_same_title_and_year_is_one_paper_with_the_best_of_both(papers_of):
    (paper,) = papers_of(SHORT | {"doi": "10.1000/x"}, FULL)
    assert (paper["abstract"], paper["doi"], paper["venue"]) == (FULL["abstract"], "10.1000/x", "ACL")
    assert paper["keywords"] == ["Parsing", "charts"]


def test_the_same_doi_however_it_is_written(papers_of):
    other = FULL | {"title": "Another title", "doi": "https://doi.org/10.1000/ABC"}
    assert len(papers_of(SHORT | {"doi": "doi:10.1000/abc"}, other)) == 1


@pytest.mark.parametrize(
    "records",
    [
        [SHORT | {"doi": "10.1000/x"}, FULL | {"doi": "10.1000/y"}],
        [SHORT | {"doi": "10.1000/x"}, FULL | {"doi": "10.1000/y"}, {"title": TITLE, "year": 2020}],
        [SHORT, FULL | {"year": 2021}],
        [SHORT | {"authors": ["Ada Alpha"]}, FULL | {"authors": ["Bo Beta"]}],
        [SHORT | {"title": "Editorial"}, FULL | {"title": "Editorial"}],
        [{"id": n, "title": "Letter to the Editor", "year": 2020} for n in "ab"],
        [SHORT | {"id": "1"}, FULL | {"id": "1", "title": "Something else entirely"}],
        [{"id": n, "title": "Message from the General Chairs", "year": 2020} for n in "ab"],
        [
            {"title": "Aspirin after stroke", "authors": ["Ada Alpha"], "doi": "10.1000/supplement"},
            {"title": "Sleep in shift workers", "authors": ["Bo Beta"], "doi": "10.1000/supplement"},
        ],
        [ANNOTATED | {"id": "a"}, ANNOTATED | {"id": "b"}],
    ],
    ids=[
        "dois",
        "between two dois",
        "years",
        "authors",
        "editorial",
        "letter",
        "numbered from 1",
        "chairs",
        "supplement",
        "annotated",
    ],
)
def test_different_papers_stay_apart(papers_of, records):
    assert len({paper["paper"] for paper in papers_of(*records)}) == len(records)


def test_a_new_version_replaces_the_old_even_if_shorter(store, jsonl):
    store.add(jsonl([FULL]))
    store.extract()
    assert store.sql("SELECT FROM entities WHERE entity = 'chart parser'")
    assert str(store.add(jsonl([FULL | {"abstract": "We parse."}]))) == "0 added, 0 duplicates, 0 skipped, 1 updated"
    assert store.sql("SELECT paper, abstract FROM papers") == [{"paper": "b", "abstract": "We parse."}]
    assert not store.sql("SELECT FROM entities WHERE entity = 'chart parser'")


def test_a_file_saved_again_with_other_papers_numbered_from_1_loses_none(store, jsonl):
    store.add(jsonl([FULL | {"id": "1"}]))
    store.add(jsonl([{"id": "1", "title": "Aspirin and stroke", "abstract": "Aspirin reduces strokes."}]))
    names = [row["paper"] for row in store.sql("SELECT paper FROM papers")]
    assert len(names) == 2
    with pytest.raises(RelstoreError, match="Several papers came with the id '1'"):
        store.remove("1")
    store.remove(names[0])
    assert store.sql("SELECT paper FROM papers") == [{"paper": "1"}]


def test_new_metadata_keeps_the_mentions(store, jsonl):
    store.add(jsonl([FULL]))
    assert store.extract() == 1
    store.add(jsonl([SHORT | {"doi": "10.1000/x"}], "other.jsonl"))
    assert store.extract() == 0
    assert store.remove("https://doi.org/10.1000/X") == 1
    assert not store.sql("SELECT FROM records")


def test_a_databases_id_names_one_record_in_any_file(store, jsonl):
    record = FULL | {"id": "https://openalex.org/W1234567"}
    store.add(jsonl([record], "may.jsonl"))
    assert store.add(jsonl([record | {"abstract": ""}], "titles.jsonl")).duplicates == 1
    assert store.sql("SELECT abstract FROM papers") == [{"abstract": FULL["abstract"]}]
    assert store.add(jsonl([record | {"abstract": "We parse.", "year": 2021}], "june.jsonl")).updated == 1
    assert store.sql("SELECT abstract, year FROM papers") == [{"abstract": "We parse.", "year": 2021}]


def test_a_crowd_with_one_title_and_one_id_is_not_compared_pair_by_pair(store, jsonl, monkeypatch):
    def crowd(numbers, **more):
        return [SHORT | {"abstract": f"We parse {n} trees."} | more for n in numbers]

    monkeypatch.setattr(identity, "_alike", None)
    size = 2 * identity.CROWD
    assert store.add(jsonl(crowd(range(size)))).added == size
    report = store.add(jsonl(crowd(range(size - 5, size + 10), venue="ACL")))
    assert (report.added, report.duplicates, report.updated) == (10, 5, 0)
