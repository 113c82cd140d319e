import json

import pytest

from relstore.errors import RelstoreError
from relstore.evaluation import experiment as grid
from relstore.evaluation import measures
from relstore.mentions.stage import extract
from relstore.patterns.counts import Counts


@pytest.fixture(autouse=True)
def _quick_baseline(monkeypatch):
    monkeypatch.setattr(measures, "RANDOM_DRAWS", 1)


def runs(store):
    return [row["run_id"] for row in store.sql("SELECT run_id FROM runs ORDER BY run_id")]


def test_the_grid_is_one_table_and_one_plot(gold, jsonl, paper, command, tmp_path, monkeypatch):
    # Only with these are "used for the" and "better than a" in the paper's 10 distinct sequences.
    endings = ["used for the", "better than a"] * 8
    gold.add(
        jsonl([paper(100 + n, "mu", f"x{n} {end}", f"nu{n}", None) for n, end in enumerate(endings)]), corpus="raw"
    )
    monkeypatch.chdir(tmp_path)
    arguments = ["experiment", "--corpus", "raw", "--gold", "default", "-k", 2]
    rows = json.loads(command(*arguments, "--format", "json").stdout)
    table = {(row["representation"], row["weight"], row["algorithm"]): row for row in rows}
    assert len(rows) == len(table) == 1 + 2 * 2 * 3 + 2
    assert table["pattern", "ppmi", "agglo"]["f"] == 1 > table["string", "ppmi", "agglo"]["f"]
    assert table["pattern", "ppmi", "agglo"]["p_f"] < 0.05
    assert table["baseline", None, "random"]["ari"] == pytest.approx(0, abs=0.1)
    (details,) = gold.sql("SELECT DISTINCT details FROM runs WHERE representation = 'pattern'")
    assert {"min_support": 10, "min_length": 2, "max_length": 8}.items() <= details["details"].items()
    assert gold.sql("SELECT DISTINCT corpus, published FROM runs") == [{"corpus": "default", "published": False}]
    assert gold.sql("SELECT * FROM patterns") == gold.sql("SELECT * FROM relation_types") == []

    assert "1.000*" in command(*arguments).stdout
    assert len(runs(gold)) == 14
    assert [(tmp_path / name).read_bytes()[:4] for name in ("experiment.png", "experiment-2.png")] == [b"\x89PNG"] * 2


def test_it_resumes_where_it_stopped_and_starts_again_for_new_papers(gold, jsonl, paper, monkeypatch, caplog):
    score = grid.evaluate

    def interrupted(corpus, run):
        if run == 4:
            raise KeyboardInterrupt
        return score(corpus, run)

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(grid, "evaluate", interrupted)
        grid.experiment(gold.corpus(), ks=[2])
    assert runs(gold) == [1, 2, 3]
    assert [result.run for result in grid.experiment(gold.corpus(), ks=[2])] == [None, 1, 2, 3, 5, 6, 7, 8, 9]
    assert "No gold couple has any pattern features" in caplog.text
    gold.add(jsonl([paper(90, "mu", "is used for the", "nu", "USAGE")], "more.jsonl"))
    assert grid.experiment(gold.corpus(), ks=[2])[1].run == 10


def test_without_gensim_it_gives_the_other_rows_and_says_so(gold, monkeypatch, caplog):
    monkeypatch.setattr(grid, "find_spec", lambda name: None)
    assert {result.representation for result in grid.experiment(gold.corpus(), ks=[2])} == {"baseline", "string"}
    assert "make word2vec" in caplog.text


def test_a_paper_in_both_corpora_counts_once_but_a_shared_id_is_not_enough(gold, gold_papers, jsonl, paper):
    namesake = paper(1, "kappa", "stands near", "lambda", None)
    namesake["text"] = namesake["text"].replace("Study", "Trial")
    gold.add(jsonl([gold_papers[0], namesake]), corpus="raw")
    for name in ("default", "raw"):
        extract(gold.corpus(name))
    counts = Counts(gold.corpus(), gold.corpus("raw"))
    assert counts.table[1].sum() == 41
    assert "stands near" in counts.sequences


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--gold", "missing"], "no corpus called 'missing'"),
        (["--plot", "plot.txt"], "must end in one of"),
        (["--plot", "missing/plot.png"], "no folder missing"),
        (["--max-length", 1], "--min-length must be 1 or less"),
    ],
)
def test_mistakes_are_refused_before_any_run(gold, command, arguments, message):
    with pytest.raises(RelstoreError, match=message):
        command("experiment", *arguments)
    assert runs(gold) == []
