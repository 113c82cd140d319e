"""What the queue promises when nothing is killed."""

import json
import signal

import pytest
from psycopg.types.json import Jsonb

from relstore import RelstoreError
from relstore.stages import MAX_DEATHS, MAX_KILLERS
from relstore.store.queries import scalar
from relstore.workers import queue, recovery
from relstore.workers.steps import take_step

OPEN = "SELECT * FROM job_step WHERE NOT done ORDER BY priority DESC, id"


def states(store):
    return [job["state"] for job in queue.listing(store.db)]


def take_next(store):
    """Do what a worker does next, in this process."""
    queue.dispatch(store.db)
    return [take_step(store.url, step["id"], step["delivery"]) for step in store.sql(OPEN)[:1]]


def drain(store):
    while take_next(store):
        pass


def labelled(count=40):
    tools, tasks = ["CRF", "SVM", "HMM", "LSTM", "CNN"], ["tagging", "parsing", "search", "ranking", "QA", "NER", "MT"]
    verbs = {"USAGE": ["is used for", "is applied to"], "RESULT": ["greatly improves", "has an effect on"]}
    for n in range(count):
        tool, task, label = f"{tools[n % 5]}{n}", tasks[n % 7], list(verbs)[n % 2]
        text = f"{tool} {verbs[label][n // 2 % 2]} {task}."
        spans = {"a": (0, len(tool)), "b": (len(text) - len(task) - 1, len(text) - 1)}
        entities = [{"id": name, "start": start, "end": end} for name, (start, end) in spans.items()]
        relations = [{"head": "a", "tail": "b", "label": label}]
        yield {"id": f"p{n}", "text": text, "entities": entities, "relations": relations}


def test_every_command_gives_the_same_rows_queued(store, jsonl, command, worker, rows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gold = jsonl(labelled())
    for corpus, how in (("inline", []), ("queued", ["--queue"])):
        command("run", gold, "--corpus", corpus, *how)
        for arguments in (
            ["extract"],
            ["mine", "--min-support", 2],
            ["discover", "--couples", "given", "-k", 2],
            ["evaluate"],
            ["experiment", "-k", 2],
            ["train", corpus, "--model", "fast", "--folds", 0],
            ["predict", corpus],
        ):
            command(*arguments, "--corpus", corpus, *how)
    assert states(store) == ["queued"] * 8
    worker().ends()
    assert states(store) == ["done"] * 8
    assert rows(store, "queued") == rows(store, "inline")
    for view, columns in {
        "patterns": "pattern, support",
        "evaluations": "measure, value",
        "predictions": "paper, head_mention, tail_mention, label, confidence",
    }.items():
        read = f"SELECT {columns} FROM {view} WHERE corpus = %s ORDER BY {columns}"
        assert store.sql(read, ["queued"]) == store.sql(read, ["inline"]) != []


def test_sql_alone_queues_a_discovery(examples):
    examples.db.execute("SET search_path = public")
    job = scalar(examples.db, "SELECT relstore.queue_discovery(k => 6, seed => 3)")
    examples.db.execute("SET search_path = relstore")
    drain(examples)
    published = examples.sql("SELECT run_id, k, seed FROM runs WHERE published")
    assert published == [{"run_id": queue.find(examples.db, job)["run_id"], "k": 6, "seed": 3}]
    for wrong, message in {"'nope'": "no corpus called 'nope'", "couples => 'few'": "related, all or given"}.items():
        with pytest.raises(RelstoreError, match=message):
            examples.sql(f"SELECT queue_discovery({wrong})", write=True)


def test_jobs_shows_progress_and_the_want_of_a_worker(store, papers, command):
    command("run", papers, "--queue")
    take_next(store)
    shown = command("jobs", "--format", "json")
    assert [(j["state"], j["stage"], j["papers_done"], j["papers"]) for j in json.loads(shown.stdout)] == [
        ("running", "extract", 0, 150)
    ]
    assert "No worker is running" in shown.stderr


def test_a_full_disk_fails_the_job_and_a_retry_finishes_it(store, papers, command, rows, undisturbed):
    store.db.execute("""
        CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER no_room BEFORE INSERT ON statement EXECUTE FUNCTION no_room()""")
    command("run", papers, "--queue")
    drain(store)
    with pytest.raises(RelstoreError, match="Job 1: The database's disk is full"):
        command("jobs", "wait", 1)
    assert not store.sql("SELECT FROM mentions UNION ALL SELECT FROM set_aside")
    store.db.execute("DROP TRIGGER no_room ON statement")
    command("jobs", "retry", 1)
    drain(store)
    assert rows(store) == undisturbed
    with pytest.raises(RelstoreError, match="Job 1 is done"):
        command("jobs", "retry", 1)


def test_cancelling_stops_a_running_step_and_starts_the_next_job(examples, command, worker, gate, until):
    command("discover", "--queue")
    command("mine", "--queue")
    shut = gate(examples.url, "membership_block")
    working = worker()
    shut.reached()
    (busy,) = working.children()
    assert states(examples) == ["running", "queued"]
    command("jobs", "cancel", 1)
    until(lambda: not busy.is_running())
    shut.open()
    working.ends()
    assert states(examples) == ["cancelled", "done"]
    assert len(examples.sql("SELECT FROM runs")) == 1
    for job, message in {1: "already ended", 9: "no job 9"}.items():
        with pytest.raises(RelstoreError, match=message):
            command("jobs", "cancel", job)


def test_only_a_prediction_waits_for_another_corpus(store):
    for name, action in (("a", "train"), ("b", "predict"), ("c", "extract")):
        queue.submit(store.corpus(name, create=True), action, {})
    queue.dispatch(store.db)
    assert states(store) == ["running", "queued", "running"]


def test_papers_that_keep_coming_do_not_hold_a_job_up(store, jsonl, example_papers, command):
    command("run", jsonl(example_papers[:100]), "--queue")
    for n in range(100, 105):
        take_next(store)
        store.add(jsonl([example_papers[n]], f"{n}.jsonl"))
    assert states(store) == ["done"]


def test_a_model_is_not_trained_again_by_a_second_delivery(store, jsonl, command):
    store.add(jsonl(labelled()))
    command("train", "mine", "--folds", 0, "--queue")
    queue.dispatch(store.db)
    command("train", "mine", "--folds", 0)  # as the first delivery did, before its worker died
    recovery.after_death(store.db, store.sql(OPEN)[0]["delivery"], "it died")
    drain(store)
    assert states(store) == ["done"]


@pytest.mark.parametrize("name", ["os:system", "relstore.store.server:PrivateServer", "relstore.__main__:main"])
def test_a_step_can_name_nothing_but_a_stage(store, papers, command, name):
    command("run", papers, "--queue")
    take_next(store)
    store.db.execute("UPDATE job_step SET stage = %s WHERE NOT done", [Jsonb({"class": name, "fields": {}})])
    drain(store)
    assert queue.find(store.db, 1)["error"] == f"{name!r} is not a stage of relstore."


def test_a_job_can_name_nothing_but_an_action(examples):
    examples.sql("SELECT queue_job('default', 'os:system')", write=True)
    drain(examples)
    assert "There is no action called 'os:system'" in queue.find(examples.db, 1)["error"]


@pytest.mark.parametrize("batches", [False, True])
def test_a_job_that_kills_every_process_fails(store, papers, command, batches):
    command("run", papers, "--queue")
    take_next(store) if batches else queue.dispatch(store.db)
    while steps := store.sql(OPEN):
        if steps[0]["deaths"] >= MAX_DEATHS:
            take_next(store)
        else:
            recovery.after_death(store.db, steps[0]["delivery"], f"signal {signal.SIGILL}")
    assert "Is there enough memory?" in queue.find(store.db, 1)["error"]
    assert len(store.sql("SELECT FROM set_aside")) == (MAX_KILLERS if batches else 0)
    command("jobs", "retry", 1)
    assert not store.sql("SELECT FROM set_aside")
