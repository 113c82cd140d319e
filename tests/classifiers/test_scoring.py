import json

import numpy as np
import pytest

from relstore.classifiers.scoring import NONE, WRONG_WAY, Relation, macro_f1, score
from relstore.errors import RelstoreError

KEY = "USAGE(p.1,p.2)\nUSAGE(p.3,p.4,REVERSE)\nCOMPARE(p.5,p.6)\nTOPIC(p.7,p.8)\n"
ANSWERS = "2\nUSAGE(p.1,p.2)\nUSAGE(p.3,p.4)\nCOMPARE(p.6,p.5)\nRESULT(p.8,p.9)\n"


def relations(*rows):
    return [Relation("p", *row) for row in rows]


def test_the_official_measure_is_the_f1_of_mean_precision_and_mean_recall():
    gold = relations((1, 2, "USAGE"), (4, 3, "USAGE"), (5, 6, "COMPARE"), (7, 8, "TOPIC"))
    said = relations((1, 2, "USAGE"), (3, 4, "USAGE"), (6, 5, "COMPARE"), (7, 8, "COMPARE"), (8, 9, "RESULT"))
    report = score(gold, said, {"COMPARE"})
    assert (report.macro.precision, report.macro.recall, report.macro.f1) == pytest.approx((1 / 3, 1 / 2, 0.4))
    assert (report.micro.precision, report.micro.recall) == (2 / 5, 2 / 4)
    assert (report.extraction.precision, report.extraction.recall) == (4 / 5, 1)
    cells = [("USAGE", "USAGE"), ("USAGE", WRONG_WAY), ("COMPARE", "COMPARE"), ("TOPIC", "COMPARE"), (NONE, "RESULT")]
    assert report.confusion == dict.fromkeys(cells, 1)


def test_the_measure_on_classes_counts_a_wrong_direction_as_wrong():
    assert macro_f1(np.array([0, 1, 2]), np.array([0, 0, 2]), label=np.array([0, 0, 1])) == 0.75


def test_nothing_predicted_scores_zero():
    assert score(relations((1, 2, "USAGE")), []).summary() == {"macro_f1": 0, "micro_f1": 0, "extraction_f1": 0}


def test_two_task7_files_are_scored_with_no_store(command, tmp_path):
    (tmp_path / "key.txt").write_text(KEY)
    (tmp_path / "answers.txt").write_text(ANSWERS)
    rows = json.loads(command("score", tmp_path / "key.txt", tmp_path / "answers.txt", "--format", "json").stdout)
    assert {row["label"] or row["measure"]: row["f1"] for row in rows} == {
        "macro": 0.5, "micro": 0.5, "extraction": 0.75, "COMPARE": 1, "RESULT": 0, "TOPIC": 0, "USAGE": 0.5
    }  # fmt: skip
    matrix = command("score", tmp_path / "key.txt", tmp_path / "answers.txt", "--confusion", "--format", "csv").stdout
    assert "USAGE,0,0,0,1,1,0" in matrix.splitlines()
    assert not (tmp_path / "home").exists()


def test_two_annotated_files_are_scored(command, jsonl, papers):
    gold, said = jsonl(papers(2), "gold.jsonl"), jsonl(papers(2, labels={"USAGE"}), "said.jsonl")
    macro, micro, *_ = json.loads(command("score", gold, said, "--format", "json").stdout)
    assert (macro["f1"], micro["precision"], micro["recall"]) == (0.3333, 1, 0.4)


def test_a_bad_line_is_named(command, tmp_path):
    (tmp_path / "key.txt").write_text(KEY + "USAGE p.1 p.2\n")
    with pytest.raises(RelstoreError, match=r"key\.txt, line 5: this is no relation"):
        command("score", tmp_path / "key.txt", tmp_path / "key.txt")
