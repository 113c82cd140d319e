import json

import numpy as np
import pytest

from relstore.arrays import unit_rows
from relstore.errors import RelstoreError
from relstore.instances.pairs import pair
from relstore.mentions.finder import find
from relstore.models import load
from relstore.store import artifacts
from relstore.text.tokens import tokenize
from relstore.vectors.stage import ADAPTED
from relstore.vectors.student import Student, form_inputs, read, shipped_student

torch = pytest.importorskip("torch")
adapt = pytest.importorskip("relstore.vectors.adapt")
distil = pytest.importorskip("relstore.vectors.distil")


class Leaning:
    """Stands in for the teacher: the shipped student's vectors, all moved one way."""

    def __init__(self, by=0.1):
        self.by, self.texts = by, []

    def encode(self, instances):
        self.texts += instances.mentions.text[instances.left].tolist()
        return unit_rows(shipped_student().encode(instances) + np.float32(self.by))


@pytest.fixture(scope="module")
def instances(example_papers):
    return pair(find(tokenize([paper["abstract"] for paper in example_papers[:40]])))


def test_the_torch_twin_gives_the_students_vectors(instances):
    weights, (reading, forms) = load("context"), read(instances)
    with torch.no_grad():
        still = distil.Schedule(1, 0, dropout=0, word_dropout=0)
        outputs = distil.Network(weights, 1)(reading, *form_inputs(forms, weights), still)
    twin = unit_rows(outputs.numpy().reshape(len(instances), 2, -1))
    cosines = (twin * Student(weights).encode(instances)).sum(axis=-1)  # only the student rounds its states
    assert cosines.mean() > 0.998
    assert cosines.min() > 0.99


def test_agreement_is_measured_on_papers_that_taught_nothing(instances):
    teacher = Leaning()
    adapted = adapt.adapt(load("context"), instances, 600, teacher)
    assert adapted.learned + adapted.held_out == len(instances)
    assert set(teacher.texts[: adapted.held_out]).isdisjoint(teacher.texts[adapted.held_out :])
    assert adapted.before < 0.85 < adapted.after


def test_with_no_time_the_fewest_couples_are_read(instances):
    adapted = adapt.adapt(load("context"), instances, 0, Leaning())
    assert adapt.FEWEST <= adapted.learned + adapted.held_out < adapt.FEWEST + adapt.STEP


def test_the_command_keeps_a_better_student_and_vectors_are_done_again(examples, command, monkeypatch):
    def vectors():
        command("discover", "-k", 5)
        return examples.sql("SELECT md5(string_agg(data, '' ORDER BY paper_id)) FROM relstore.vector_block")

    shipped = vectors()
    monkeypatch.setattr(adapt, "Teacher", Leaning)
    (row,) = json.loads(command("adapt", "--format", "json").stdout)
    assert row["kept"]
    assert row["agreement_after"] > row["agreement_before"]
    assert vectors() != shipped
    assert "is back to" in command("adapt", "--reset").stderr
    assert vectors() == shipped


def test_a_student_that_is_no_better_is_dropped(examples, command, monkeypatch):
    monkeypatch.setattr(adapt, "Teacher", lambda: Leaning(by=0))
    assert "nothing was changed" in command("adapt").stderr
    assert artifacts.get(examples.corpus("default"), ADAPTED) is None


def test_too_few_couples_are_refused_before_any_model_is_loaded(examples, command, monkeypatch):
    monkeypatch.delattr(adapt, "Teacher")
    with pytest.raises(RelstoreError, match=r"needs 100 couples or more.*there are 0"):
        command("adapt", "--couples", "given")
