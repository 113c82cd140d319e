import pytest

WORDINGS = {
    "USAGE": ["is used for the", "is often used for the", "was used for the", "can be used for the"],
    "COMPARE": ["does better than a", "clearly does better than a", "still does better than a", "did better than a"],
}


def annotated(number, left, between, right, label, *, head_is_right=False):
    text = f"Study {number} shows that {left} {between} {right}."
    start, end = text.index(left), len(text) - 1
    entities = [
        {"id": "a", "start": start, "end": start + len(left)},
        {"id": "b", "start": end - len(right), "end": end},
    ]
    head, tail = "ba" if head_is_right else "ab"
    return {
        "id": f"p{number}",
        "text": text,
        "entities": entities,
        "relations": [{"head": head, "tail": tail, "label": label}],
    }


@pytest.fixture(scope="session")
def paper():
    return annotated


@pytest.fixture(scope="session")
def gold_papers():
    """40 couples with two labels, which patterns tell apart and whole sequences do not."""
    labels = list(WORDINGS) * 20
    return [annotated(n, f"alpha{n}", WORDINGS[label][n // 2 % 4], f"beta{n}", label) for n, label in enumerate(labels)]


@pytest.fixture
def gold(store, jsonl, gold_papers):
    store.add(jsonl(gold_papers))
    return store
