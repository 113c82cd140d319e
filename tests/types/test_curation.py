"""Decisions touch only what they name, outlast new runs and new papers, and can be undone."""

import pytest

from relstore import RelstoreError

NEW = {"id": "new", "text": "Zorbic acid improves blood flow. Zorbic acid reduces joint pain."}


def relations(store):
    """By place: the type's name and id, the head and the tail."""
    rows = store.sql("SELECT * FROM findings")
    return {
        (r["paper"], r["left_number"], r["right_number"]): (r["type"], r["type_id"], r["head"], r["tail"]) for r in rows
    }


def names(store):
    return {row["name"] for row in store.types()}


DECISIONS = {
    "rename": lambda store: store.rename_type("improves", "helps"),
    "hide": lambda store: store.hide_type("improves"),
    "merge": lambda store: store.merge_types("improves", "reduces"),
    "merge reversed": lambda store: store.merge_types("improves", "reduces", reverse=True),
    "split": lambda store: store.split_type("improves"),
}


@pytest.mark.parametrize("kind", DECISIONS)
def test_a_decision_touches_one_type_outlasts_a_run_and_can_be_undone(examples, kind):
    before = relations(examples)
    decision = DECISIONS[kind](examples)
    after = relations(examples)
    assert {value[0] for place, value in before.items() if after.get(place) != value} == {"improves"}
    examples.discover()
    assert relations(examples) == after
    examples.undo(decision)
    assert relations(examples) == before
    assert examples.decisions() == []


def test_new_papers_follow_the_decisions(examples, jsonl):
    examples.merge_types("improves", "reduces", reverse=True)
    examples.rename_type("reduces", "changes")
    examples.run(jsonl([NEW]))
    found = examples.sql("SELECT head, type, tail FROM relations WHERE paper = 'new' ORDER BY lower(head)")
    assert [" ".join(row.values()).lower() for row in found] == [
        "blood flow changes zorbic acid",
        "zorbic acid changes joint pain",
    ]
    assert len(examples.sql("SELECT FROM runs")) == 1


def test_a_split_by_wording_takes_back_part_of_a_merge(examples):
    before = examples.sql("SELECT head, tail FROM relations WHERE wording = 'improves' ORDER BY 1, 2")
    examples.merge_types("improves", "reduces", reverse=True)
    split = examples.split_type("reduces", ["improves"])
    assert examples.sql("SELECT head, tail FROM relations WHERE type = 'improves' ORDER BY 1, 2") == before
    examples.rename_type("improves", "helps")
    with pytest.raises(RelstoreError, match="Undo that one first"):
        examples.undo(split)
    assert "helps" in names(examples)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["types", "rename", "improves", "reduces"], "already called"),
        (["types", "rename", "improves", " "], "printable characters"),
        (["types", "merge", "improves", "improves"], "into itself"),
        (["types", "split", "improves", "--wording", "tickles"], "no wording"),
        (["types", "show", "9" * 30], "has no type"),
        (["entities", "hide", "nonesuch"], "has no entity"),
        (["reject", "ex001", "m1", "m99"], "has no relation"),
        (["undo"], "no such decision"),
    ],
)
def test_mistakes_are_named_and_change_nothing(examples, command, arguments, message):
    with pytest.raises(RelstoreError, match=message):
        command(*arguments)
    assert examples.decisions() == []


def test_entities_merge_and_hide(examples, command, jsonl):
    everything = "SELECT entity, papers, mentions FROM entities ORDER BY entity"
    before = examples.sql(everything)
    (both,) = examples.sql(
        "SELECT count(DISTINCT paper) AS papers FROM mentions WHERE entity IN ('BLEU', 'word error rate')"
    )
    assert "relstore undo 1" in command("entities", "merge", "Word Error Rates", "bleu").stdout
    assert examples.sql("SELECT papers FROM entities WHERE entity IN ('BLEU', 'word error rate')") == [both]
    assert not examples.sql("SELECT FROM relations WHERE 'word error rate' IN (head, tail)")
    examples.run(jsonl([{"id": "new", "text": "Dropout reduces the word error rate."}]))
    assert examples.sql("SELECT tail FROM relations WHERE paper = 'new'") == [{"tail": "BLEU"}]
    examples.remove("new")
    command("entities", "hide", "BLEU")
    assert not examples.sql("SELECT FROM facts WHERE 'BLEU' IN (head, tail)")
    command("undo")
    command("undo")
    assert examples.sql(everything) == before


def test_a_relation_marked_wrong_stays_out_until_that_is_undone(examples):
    before = relations(examples)
    (wrong,) = examples.sql("SELECT paper, head_mention, tail_mention FROM relations WHERE type = 'improves' LIMIT 1")
    examples.reject(*wrong.values())
    examples.discover()
    assert len(relations(examples)) == len(before) - 1
    examples.undo()
    assert relations(examples) == before


def test_ids_and_decisions_stay_with_their_meaning_through_other_kinds_of_run(examples):
    examples.rename_type("is trained on", "learns from")
    before = relations(examples)
    examples.discover(25, couples="all", representation="pattern")
    assert "learns from" not in names(examples)
    examples.discover(3)
    assert len(names(examples)) == 3
    examples.discover()
    assert relations(examples) == before


def test_merged_entities_stand_in_no_relation_to_each_other(examples):
    (fact,) = examples.sql("SELECT head, tail FROM facts WHERE type = 'is a kind of' LIMIT 1")
    examples.merge_entities(fact["head"], fact["tail"])
    assert not examples.sql("SELECT FROM facts WHERE head = tail")


def test_entities_are_found_by_abbreviation_as_soon_as_papers_are_added(store, jsonl):
    store.add(jsonl([{"text": "Dropout reduces the word error rate (WER). The WER is low."}]))
    assert [row["entity"] for row in store.entities("WER")] == ["word error rate"]
    store.hide_entity("WER")
    assert store.entities("word error") == []
