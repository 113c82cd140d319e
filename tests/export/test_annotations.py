"""Export as brat and as Task 7's files, and read them back."""

import pytest

from relstore.errors import RelstoreError
from relstore.export import brat, task7

TEXT = "A <b> & 😀 title\n\nThe neural\r\nparser uses a lexicon. "
SPANS = [(2, 5), (21, 35), (21, 27), (21, 27), (28, 35), (43, 50)]


def paper(name, ids, labels=(None, "CPR:4", "is used for"), text=TEXT, spans=SPANS):
    entities = [
        {"id": ids.format(n), "start": a, "end": b, "label": "Gène" if n == 1 else None}
        for n, (a, b) in enumerate(spans)
    ]
    ends = [(0, 1), (5, 1), (5, 1)]
    relations = [
        {"head": ids.format(h), "tail": ids.format(t), "label": label}
        for (h, t), label in zip(ends, labels, strict=False)
    ]
    return {"id": name, "text": text, "entities": entities, "relations": relations}


def contents(store, corpus):
    from relstore.mentions.stage import extract

    extract(store.corpus(corpus))
    views = [
        "paper, text FROM papers",
        "paper, mention, start_char, end_char, label FROM mentions",
        "paper, head_mention, tail_mention, label FROM gold_labels",
    ]
    return [{tuple(row.values()) for row in store.sql(f"SELECT {view} WHERE corpus = %s", [corpus])} for view in views]


def round_trip(store, writer, folder):
    count = writer.write(store.corpus(), folder)
    assert not store.add(folder, corpus="back").problems
    assert contents(store, "back") == contents(store, "default")
    return count


def test_a_round_trip_through_brat_loses_nothing(store, jsonl, tmp_path):
    papers = [
        paper("../10.1/a b%41", "e {}"),
        paper("plain", "T{}", text=TEXT + "Again."),
        paper("bare", "", (), "No mentions.", ()),
    ]
    store.add(jsonl(papers))
    assert round_trip(store, brat, tmp_path / "out") == 3
    lines = (tmp_path / "out" / "plain.ann").read_text().splitlines()
    assert "T1\tG_ne 21 27;29 35\tneural parser" in lines
    assert "R2\tCPR_4 Arg1:T5 Arg2:T1" in lines
    assert (
        "is_used_for\tArg1:<ENTITY>, Arg2:<ENTITY>" in (tmp_path / "out" / "annotation.conf").read_text().splitlines()
    )


def test_a_round_trip_through_task7_loses_nothing(store, jsonl, tmp_path):
    store.add(jsonl([paper("P1", "P1.{}"), paper("P2", "P2.{}", text=TEXT.replace("\n\n", ". "))]))
    assert round_trip(store, task7, tmp_path / "out") == 2
    assert (tmp_path / "out" / "relations.txt").read_text().splitlines()[:2] == [
        "(P1.0,P1.1)",
        "CPR:4(P1.1,P1.5,REVERSE)",
    ]


@pytest.mark.parametrize(
    ("writer", "source"), [(task7, "semeval2018/1.2.text.xml"), (brat, "annotated/brat"), (brat, "annotated/pubtator")]
)
def test_public_data_makes_the_round_trip(store, data, tmp_path, writer, source):
    store.add(data / source)
    assert round_trip(store, writer, tmp_path / "out") >= 8


def test_a_models_predictions_are_a_submission(store, jsonl, tmp_path):
    entities = [{"id": "a", "start": 4, "end": 10}, {"id": "b", "start": 23, "end": 42}]
    relations = [{"head": "a", "tail": "b", "label": None}]
    store.add(
        jsonl(
            [
                {
                    "id": "P",
                    "text": "Our parser is based on dynamic programming.",
                    "entities": entities,
                    "relations": relations,
                }
            ]
        )
    )
    task7.write(store.corpus(), tmp_path / "out", "standard")
    assert (tmp_path / "out" / "relations.txt").read_text() == "1.1\nUSAGE(P.a,P.b,REVERSE)\n"


def test_raw_papers_carry_their_discovered_relations(examples, tmp_path):
    brat.write(examples.corpus(), tmp_path / "out")
    examples.add(tmp_path / "out", corpus="back")
    relations = examples.sql("SELECT paper, head_mention, tail_mention, type FROM relations")
    assert contents(examples, "back")[2] == {tuple(row.values()) for row in relations} != set()


@pytest.mark.parametrize(
    ("unfit", "cause"),
    [
        (paper("P", "e{}", spans=[*SPANS, (24, 40)]), "overlaps another"),
        (paper("P", "e{}", labels=["a(b)"]), "has a bracket"),
        (paper("P", "e{}", text=TEXT + "\x0c."), "control characters"),
    ],
)
def test_what_task7_cannot_hold_is_refused_and_nothing_is_left(store, jsonl, tmp_path, unfit, cause):
    store.add(jsonl([unfit]))
    with pytest.raises(RelstoreError, match=cause):
        task7.write(store.corpus(), tmp_path / "out")
    assert list((tmp_path / "out").iterdir()) == []


def test_a_folder_with_files_is_left_alone(store, jsonl, tmp_path):
    store.add(jsonl([paper("P", "e{}")]))
    with pytest.raises(RelstoreError, match="no empty folder"):
        brat.write(store.corpus(), tmp_path)
