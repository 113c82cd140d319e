"""Extraction by two one-thread workers against one, from queueing the job to its end."""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks import synthetic
from benchmarks.harness import PROGRAM, scratch_store, timed
from relstore import Store
from relstore.store.queries import query, scalar
from relstore.workers import queue


def extraction_seconds(papers: Path, count: int) -> float:
    with scratch_store(), Store() as store:
        store.add(papers)
        command = [PROGRAM, "worker", "--processes", "1", "--threads", "1"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(count)]
        try:
            while scalar(store.db, query("jobs.count_workers")) < count:
                if any(worker.poll() is not None for worker in workers):
                    raise RuntimeError("A worker did not start.")
                time.sleep(0.1)
            job, seconds = timed(queue.wait, store.db, queue.submit(store.corpus(), "extract", {}))
        finally:
            for worker in workers:
                worker.terminate()
                worker.wait()
    if job["error"]:
        raise RuntimeError(job["error"])
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=30_000, help="how many abstracts (default: %(default)s)")
    size = parser.parse_args().papers
    with tempfile.TemporaryDirectory() as folder:
        papers = synthetic.write(Path(folder, "papers.jsonl"), size)
        one, two = (extraction_seconds(papers, count) for count in (1, 2))
    print(f"{size:,} abstracts: one worker {one:.1f} s, two workers {two:.1f} s, {one / two:.2f} times as fast")


if __name__ == "__main__":
    main()
