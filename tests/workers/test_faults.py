"""Each fault happens to real processes, and each ends with the rows of an undisturbed run."""

import os
import signal
import subprocess

import pytest

from relstore import Store
from relstore.store.queries import scalar
from relstore.store.server import PrivateServer
from relstore.workers import queue

STAGES = ["statement", "vector_block", "membership_block", "relation"]  # a table that each writes
DEADLY = [{"id": "deadly", "text": "Basilisks improve parsing."}, {"id": "raises", "text": "Raising improves parsing."}]


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
def test_a_run_is_stopped_in_each_stage(store, papers, start, gate, rows, undisturbed, number):
    for table in ["record", *STAGES]:
        shut = gate(store.url, table)
        run = start("run", papers)
        shut.reached()
        run.stop(number)
        shut.open()
        assert "Traceback" not in run.output
        assert not store.sql("SELECT FROM runs")
    start("run", papers).ends()
    assert rows(store) == undisturbed


def test_a_worker_is_killed_in_each_stage(store, papers, command, worker, gate, rows, undisturbed):
    command("run", papers, "--queue")
    for shut in [gate(store.url, table) for table in STAGES]:
        victim = worker()
        shut.reached()
        victim.stop(signal.SIGKILL)
        shut.open()
    worker().ends()
    assert rows(store) == undisturbed


def test_a_survivor_takes_over_from_a_frozen_host(store, papers, command, worker, gate, rows, undisturbed):
    """Its connections stay open, with their locks. When it thaws, it does no harm."""
    store.add(papers)
    command("discover", "--queue")
    shut = gate(store.url, "relation")
    frozen = worker()
    shut.reached()
    survivor = worker()
    stopped = [frozen.pid, *(child.pid for child in frozen.children())]
    for pid in stopped:
        os.kill(pid, signal.SIGSTOP)
    shut.open()
    assert "its worker stopped answering" in survivor.ends()
    assert rows(store) == undisturbed
    for pid in stopped:
        os.kill(pid, signal.SIGCONT)
    frozen.ends()
    assert rows(store) == undisturbed


def test_a_worker_hands_its_step_back_on_ctrl_c(store, papers, command, start, worker, gate, rows, undisturbed):
    command("run", papers, "--queue")
    shut = gate(store.url, "vector_block")
    first = start("worker", "--processes", 2)
    shut.reached(by=2)
    first.stop(signal.SIGINT)
    first.ends()
    shut.open()
    worker().ends()
    assert rows(store) == undisturbed


def test_the_server_is_restarted(papers, command, start, worker, gate, until, rows, undisturbed):
    server = PrivateServer()
    command("run", papers, "--queue")
    shut = gate(server.url, "membership_block")
    working, inline = worker(), start("run", papers, "--corpus", "inline")
    shut.reached(by=2)
    server.stop()
    assert "What was finished is kept. Run this again." in inline.ends(1)
    until(lambda: "Waiting for the database" in working.output)
    command("run", papers, "--corpus", "inline")
    working.ends()
    with Store() as store:
        assert rows(store) == rows(store, "inline") == undisturbed


def test_every_step_is_delivered_twice(store, papers, command, worker, rows, undisturbed):
    store.db.execute("""
        CREATE FUNCTION echo() RETURNS trigger LANGUAGE plpgsql AS
            'BEGIN PERFORM defer_task(NEW.task_name, NEW.args, NEW.priority); RETURN NULL; END';
        CREATE TRIGGER echo AFTER INSERT ON procrastinate_jobs
            FOR EACH ROW WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION echo()""")
    store.add(papers)
    command("discover", "--queue")
    worker("--processes", 2).ends()
    assert rows(store) == undisturbed
    assert store.sql("SELECT state, papers_done FROM jobs") == [{"state": "done", "papers_done": 150}]


def test_a_discovery_that_dies_at_its_very_end_makes_one_run(examples, command, worker, until):
    examples.db.execute("""
        CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql AS
            'BEGIN PERFORM pg_advisory_xact_lock(7); RETURN NEW; END';
        CREATE TRIGGER linger BEFORE UPDATE ON job FOR EACH ROW WHEN (NEW.state = 'done') EXECUTE FUNCTION linger();
        SELECT pg_advisory_lock(7)""")
    command("discover", "--queue")
    working = worker()
    until(lambda: examples.sql("SELECT FROM pg_locks WHERE locktype = 'advisory' AND objid = 7 AND NOT granted"))
    working.children()[0].kill()
    examples.db.execute("SELECT pg_advisory_unlock(7)")
    working.ends()
    assert len(examples.sql("SELECT FROM runs")) == 2
    assert examples.sql("SELECT run_id FROM jobs") == examples.sql("SELECT run_id FROM runs WHERE published")


def test_four_workers_while_papers_come_and_go(store, jsonl, example_papers, command, start, gate, rows, undisturbed):
    passing = [paper | {"id": f"x{n}", "title": f"On {n} parsers"} for n, paper in enumerate(example_papers[:30])]
    store.add(jsonl([{key: p[key] for key in ("id", "title", "abstract")} for p in passing] + example_papers[:100]))
    command("extract", "--queue")
    shut = gate(store.url, "statement")
    workers = [start("worker", "--processes", 1) for _ in range(4)]
    shut.reached(by=4)
    changes = start("add", jsonl(example_papers[100:], "more.jsonl")), start("remove", *(p["id"] for p in passing))
    shut.reached(by=2, lock="advisory")
    shut.open()
    for change in changes:
        change.ends()
    command("discover", "--queue")
    command("jobs", "wait")
    assert rows(store) == undisturbed
    assert [job["state"] for job in queue.listing(store.db)] == ["done", "done"]
    for each in workers:
        each.terminate()
        each.ends()


def test_two_discoveries_at_once_and_a_reader(examples, start, gate, rows, undisturbed):
    shut = gate(examples.url, "progress")  # publishing writes it after the types and the relations
    both = start("discover", "-k", 5), start("discover", "-k", 5)
    shut.reached()
    shut.reached(lock="advisory")
    assert rows(examples) == undisturbed
    shut.open()
    for each in both:
        each.ends()
    together = rows(examples)
    assert [run["published"] for run in together["runs"] if run["k"] == 5] == [False, True]
    examples.discover(5)
    assert together["relations"] == rows(examples)["relations"] != undisturbed["relations"]


@pytest.mark.parametrize("how", ["queued", "in children", "in the command's own process"])
def test_a_deadly_paper_is_set_aside(store, jsonl, example_papers, command, start, worker, rows, undisturbed, how):
    store.add(jsonl(example_papers[:140]))
    store.extract()
    papers = jsonl([*example_papers[140:145], *DEADLY, *example_papers[145:]], "more.jsonl")
    env = {"DEADLY_WORD": "Basilisks", "BATCH_CHARACTERS": "1000" if how == "in children" else "12000"}
    if how == "queued":
        command("run", papers, "--queue")
        output = worker(**env).ends()
        assert "deadly, by the stage 'extract': the process died (signal 9" in command("jobs").stderr
    else:
        if how != "in children":
            start("run", papers, **env).ends(-signal.SIGKILL)
        output = start("run", papers, **env).ends()
    assert "The paper deadly was set aside" in output
    assert "The paper raises was set aside" in output
    found = rows(store)
    assert found["set_aside"] == [{"paper": "deadly"}, {"paper": "raises"}]
    assert all(found[view] == undisturbed[view] for view in ("mentions", "entities", "relations"))


@pytest.fixture
def small_disk(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=200m,mode=700", "tmpfs", home]
    if os.geteuid() or subprocess.run(mount, capture_output=True, check=False).returncode:
        pytest.skip("a small file system cannot be mounted here")
    yield home
    PrivateServer(home).stop()
    subprocess.run(["umount", "--lazy", home], check=True)


def test_the_disk_fills_up(small_disk, papers, start, rows, undisturbed):
    with Store() as store:
        store.add(papers)
        store.db.execute("CHECKPOINT")
        with (small_disk / "ballast").open("wb") as ballast:
            free = os.statvfs(small_disk)
            os.posix_fallocate(ballast.fileno(), 0, free.f_bavail * free.f_frsize - 1_000_000)
        assert "disk is full" in start("run", papers).ends(1)
        assert scalar(store.db, "SELECT count(*) FROM set_aside") == 0
        (small_disk / "ballast").unlink()
        store.run()
        assert rows(store) == undisturbed
