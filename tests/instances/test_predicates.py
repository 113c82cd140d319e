import pytest

from relstore.instances.predicates import SAME_PREDICATES, Verbs
from relstore.models import load

VERBS = Verbs(load("statements")["verbs"].tobytes().decode().split("\n"))


@pytest.mark.parametrize(
    ("frame", "trigger", "prefix", "predicate"),
    [
        ("{s}", "inhibited", "", "inhibits"),
        ("{s}", "modifying", "", "modifies"),
        ("{s} to", "bound", "", "binds to"),
        ("{s} to", "led", "", "leads to"),
        ("is {ed} from", "draw", "", "is drawn from"),
        ("{s}", "ubiquitinated", "", "ubiquitinates"),
        ("is {ed} with", "silicifying", "", "is silicified with"),
        ("{s}", "regulated", "down", "downregulates"),
        ("is {ed} on", "tune", "fine", "is fine-tuned on"),
        ("{s}", "induced", "lithium", "induces"),
        ("{s}", "leveraging", "", "uses"),
        ("is {ed} for", "employed", "", "is used for"),
        ("is {ed} on", "test", "", "is evaluated on"),
        ("is {word} than", "faster", "", "is faster than"),
        ("is a kind of", "", "", "is a kind of"),
        ("{s}", "aspirin", "", ""),
        ("{s}", "has", "", ""),
        ("{s}", "", "", ""),
        ("is {word} to", "{", "", ""),
    ],
)
def test_predicate(frame, trigger, prefix, predicate):
    assert VERBS.predicate(frame, trigger, prefix) == predicate


def test_folding_ends_after_one_step():
    assert [VERBS.predicate(predicate, "") for predicate in SAME_PREDICATES] == list(SAME_PREDICATES)
