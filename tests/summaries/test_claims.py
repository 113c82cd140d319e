"""What a summary says, on a corpus whose relations are known."""

import json
from importlib.resources import files

import jsonschema
import pytest
from scipy.stats import binomtest

from relstore import RelstoreError
from relstore.summaries.wording import statement

SCHEMA = json.loads((files("relstore.summaries") / "schema.json").read_text())


def claims(store, entity="crop rotation", **filters):
    return {statement(claim): claim for claim in store.summarize(entity, **filters)["claims"]}


def test_converse_wordings_and_narrower_terms_make_one_claim(garden):
    first = garden.summarize("crop rotation")["claims"][0]
    assert (statement(first), first["section"]) == ("straw mulch is used for crop rotation", "What is used for it")
    assert (first["papers"], first["first_year"], first["last_year"]) == (4, 2001, 2005)
    assert first["narrower"] == ["organic crop rotation"]
    assert [quote["paper"] for quote in first["evidence"]] == ["mulch0", "mulch1", "mulch2", "mulch3"]


def test_what_is_said_only_of_a_narrower_term_keeps_that_term(garden):
    assert claims(garden)["organic crop rotation is a kind of green farming"]["section"] == "What it is"


def test_general_entities_are_left_out(garden):
    assert not [text for text in claims(garden) if "result" in text]


def test_the_fields_own_types_get_sections_and_undefined_abbreviations_are_folded_in(garden):
    assert claims(garden)["CR attracts ground beetle"]["section"] == "It attracts …"


def test_a_phrase_that_only_ends_in_the_entity_is_no_narrower_term(garden):
    terms = {term["term"]: term["papers"] for term in garden.summarize("crop rotation")["terms"]}
    assert terms == {"manual crop rotation": 24, "robotic crop rotation": 24, "organic crop rotation": 2}


def test_disagreements_are_reversed_wins_and_denials(garden):
    opposed = {text: statement(claim["opposed"]) for text, claim in claims(garden).items() if claim["opposed"]}
    assert opposed == {
        "crop rotation outperforms field burning": "field burning outperforms crop rotation",
        "crop rotation reduces root rot": "crop rotation does not reduce root rot",
    }


def test_sections_follow_meaning_and_not_names(garden):
    garden.rename_type("is used for", "serves")
    garden.rename_type("attracts", "is used for")
    found = claims(garden)
    assert found["straw mulch serves crop rotation"]["section"] == "What is used for it"
    assert found["CR is used for ground beetle"]["section"] == "It is used for …"


def test_a_type_with_no_predicate_takes_its_standard_types_meaning(garden):
    change = "UPDATE relation_type SET standard_type = 'USAGE', standard_reversed = true WHERE name = 'attracts'"
    garden.sql(change, write=True)
    assert claims(garden)["CR attracts ground beetle"]["section"] == "What is used for it"


def test_curation_reaches_summaries(garden):
    garden.reject("mulch0", "e0", "e1")
    garden.hide_entity("ground beetle")
    garden.hide_type("outperforms")
    garden.merge_entities("root rot", "green farming")
    found = claims(garden)
    assert found["straw mulch is used for crop rotation"]["papers"] == 3
    assert "crop rotation reduces green farming" in found
    assert not [text for text in found if "beetle" in text or "outperforms" in text]
    assert garden.summarize("root rot")["papers"] == 4


@pytest.mark.parametrize(
    ("filters", "papers"), [({"since": 2002}, 3), ({"until": 2002}, 2), ({"venues": ["ROOTS"], "since": 2005}, 1)]
)
def test_filters(garden, filters, papers):
    assert [c["papers"] for c in claims(garden, **filters).values() if c["other"] == "straw mulch"] == [papers]


def test_rising_fading_measures_and_benchmarks(garden):
    summary = garden.summarize("crop rotation")
    narrower = {change["entity"]: change["direction"] for change in summary["changes"] if change["narrower"]}
    assert narrower == {"robotic crop rotation": "rising", "manual crop rotation": "fading"}
    assert [(row["entity"], row["papers"]) for row in summary["measures"]] == [("YIELD", 24)]
    assert [(row["entity"], row["papers"]) for row in summary["benchmarks"]] == [("Plot7", 2)]
    assert (summary["key_papers"][0]["paper"], summary["key_papers"][0]["first_to_state"]) == ("mulch0", [1])


def test_a_trend_pools_thin_years_and_has_wilson_intervals(garden):
    trend = garden.summarize("crop rotation")["trend"]
    assert min(period["base"] for period in trend) >= 10
    assert sum(period["base"] for period in trend) == garden.sql("SELECT count(year) FROM papers")[0]["count"]
    assert (trend[-1]["first_year"], trend[-1]["papers"], trend[-1]["base"]) == (2021, 12, 24)
    for period in trend:
        wanted = binomtest(period["papers"], period["base"]).proportion_ci(method="wilson")
        assert (period["low"], period["high"]) == pytest.approx(wanted, abs=1e-4)


@pytest.mark.parametrize("typed", ["Crop-Rotations", "the crop  rotation", "CR", "cr", "CRs"])
def test_variants_and_abbreviations_find_the_entity(garden, typed):
    assert garden.summarize(typed)["entity"] == "crop rotation"


def test_initials_that_no_paper_defines_find_a_common_entity(garden):
    assert garden.summarize("SM")["entity"] == "straw mulch"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"entity": "crop rotaton"}, "Did you mean: “crop rotation”"),
        ({"entity": "gnat"}, "Did you mean: “fungus gnat”"),
        ({"entity": "%"}, "has no entity"),
        ({"venues": ["Rots"]}, "no venue 'Rots'. Try: Roots"),
        ({"since": 2020, "until": 2010}, "is after the last"),
        ({"since": 10**20}, "A year is a number"),
    ],
)
def test_mistakes_get_advice(garden, arguments, message):
    with pytest.raises(RelstoreError, match=message):
        garden.summarize(**arguments)


def test_summaries_follow_the_schema_and_quote_their_papers(examples):
    texts = {row["paper"]: row["text"] for row in examples.sql("SELECT paper, text FROM papers")}
    for summary in (examples.summarize(), examples.summarize("machine translation"), examples.summarize(since=3000)):
        jsonschema.validate(summary, SCHEMA)
        assert bool(summary["claims"]) == (summary["since"] is None)
        for quote in (quote for claim in summary["claims"] for quote in claim["evidence"]):
            assert quote["sentence"] in texts[quote["paper"]] and quote["paper"] in summary["references"]


def test_papers_that_were_only_added_are_read_first(store, example_papers, jsonl):
    store.add(jsonl(example_papers[:40]))
    assert store.summarize()["claims"]
