import json

import pytest

from relstore.errors import RelstoreError


def stored(store, run):
    return {row["measure"]: row["value"] for row in store.sql("SELECT * FROM evaluations WHERE run_id = %s", [run])}


def discover(store, representation="pattern", k=2, corpus="default"):
    return store.discover(k, representation=representation, weight="freq", couples="given", corpus=corpus)


def test_the_latest_run_is_scored_and_stored_once(gold, command):
    discover(gold, k=1)
    run = discover(gold)
    command("evaluate")
    printed = {row["measure"]: row for row in json.loads(command("evaluate", "--format", "json").stdout)}
    found = stored(gold, run)
    assert [found[name] for name in ("precision", "recall", "f", "ari", "ami", "coverage")] == pytest.approx([1] * 6)
    assert found["app"] == printed["app"]["value"] == pytest.approx(19 / 21)
    assert found["random_recall"] == printed["recall"]["random"] == pytest.approx(0.5, abs=0.03)
    assert gold.sql("SELECT count(*) AS n, max(run_id) AS run FROM evaluations") == [{"n": 21, "run": run}]


def test_a_paired_test_is_stored_with_the_other_run(gold, command):
    whole, split = discover(gold, k=1), discover(gold)
    assert f"against run {whole}" in command("evaluate", "--run", split, "--against", whole).stdout
    rows = gold.sql("SELECT measure, value FROM evaluations WHERE run_id = %s AND other_run_id = %s", [split, whole])
    found = {row["measure"]: row["value"] for row in rows}
    assert found["difference_ari"] > 0.5
    assert found["p_ari"] < 0.01
    assert (found["difference_recall"], found["p_recall"]) == (0, 1)


def test_directions_count_only_when_asked_for(store, jsonl, paper, command):
    papers = [paper(n, f"a{n}x", "is used for", f"b{n}x", "USAGE", head_is_right=n < 2) for n in range(4)]
    store.add(jsonl(papers))
    run = discover(store, "string", 1)
    command("evaluate")
    command("evaluate", "--directed")
    assert (stored(store, run)["precision"], stored(store, run)["directed_precision"]) == pytest.approx((1, 1 / 3))
    command("evaluate", "--directed", "--symmetric", "USAGE")
    assert stored(store, run)["directed_precision"] == 1


def test_instances_with_no_label_several_labels_or_no_cluster(gold, jsonl, paper, command):
    twice = paper(50, "gamma", "is used for the", "delta", "USAGE")
    twice["relations"].append({"head": "a", "tail": "b", "label": "COMPARE"})
    unlabelled, far = paper(51, "zeta", "is used for the", "iota", None), paper(52, "mu", "x " * 9 + "y", "nu", "USAGE")
    gold.add(jsonl([twice, unlabelled, far], "more.jsonl"))
    run = discover(gold)
    result = command("evaluate")
    assert "41 labelled instances" in result.stdout
    assert "several labels: 1 " in result.stderr
    assert (stored(gold, run)["coverage"], stored(gold, run)["precision"]) == pytest.approx((40 / 41, 1))


def test_mistakes_are_explained(gold, jsonl, paper, command):
    with pytest.raises(RelstoreError, match="no run yet"):
        command("evaluate")
    run = discover(gold)
    gold.add(jsonl([paper(n, "a1", "is used for", f"b{n}x", None) for n in range(3)]), corpus="bare")
    discover(gold, "string", corpus="bare")
    gold.add(jsonl([paper(n, "a1", "is used for", f"b{n}x", "USAGE") for n in range(3)]), corpus="few")
    few = discover(gold, "string", corpus="few")
    for arguments, message in [
        (["--corpus", "bare"], "too few gold labels"),
        (["--corpus", "bare", "--run", run], f"has no run {run}"),
        (["--run", 10**20], "has no run"),
        (["--corpus", "few", "--against", few], "at least 20 labelled couples"),
        (["--symmetric", "USAGE"], "needs --directed"),
        (["--directed", "--symmetric", "USED"], "It has: COMPARE, USAGE"),
    ]:
        with pytest.raises(RelstoreError, match=message):
            command("evaluate", *arguments)
