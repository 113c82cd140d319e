"""Commands that work from the queue, and show its state."""

import click

from relstore.cli import options
from relstore.cli.options import database_option, format_option
from relstore.cli.output import print_rows, wants_table
from relstore.errors import RelstoreError
from relstore.progress import log

job_id = click.IntRange(1, 2**31 - 1)


@click.command()
@click.option(
    "--processes", type=click.IntRange(1, 256), help="How many steps at once. [default: the processors, up to 8]"
)
@click.option("--threads", type=click.IntRange(1, 256), default=1, show_default=True, help="For each process.")
@click.option(
    "--timeout",
    type=click.IntRange(3, 300),
    default=30,
    show_default=True,
    metavar="SECONDS",
    help="Take over from a worker that is silent this long. Give all workers the same.",
)
@click.option("--until-done", is_flag=True, help="Stop once no job is queued or running.")
@database_option
def worker(processes: int | None, threads: int, timeout: int, until_done: bool) -> None:
    """Do the work that commands have queued with --queue.

    Start any number, on any hosts that reach the database. One that is stopped or killed loses nothing.
    """
    from relstore.processes import processors
    from relstore.workers.worker import Worker

    store = options.store()
    store.close()
    Worker(
        store.url, processes=processes or processors(), threads=threads, timeout=timeout, until_done=until_done
    ).run()


@click.group(invoke_without_command=True)
@click.option("--corpus", metavar="NAME", help="Only this corpus's jobs.")
@click.option("--all", "everything", is_flag=True, help="Every job, not just the unfinished and the latest 20.")
@format_option
@database_option
def jobs(corpus: str | None, everything: bool) -> None:
    """Show queued jobs, with their progress and why any failed."""
    if click.get_current_context().invoked_subcommand:
        return
    from relstore.store.queries import query, scalar
    from relstore.workers import queue

    db = options.store().db
    rows = queue.listing(db, corpus and options.corpus(corpus).name, None if everything else 20)
    columns = ["job_id", "corpus", "action", "state", "stage", "papers_done", "papers", "run_id", "error"]
    print_rows(rows, columns if wants_table() else [*columns, "arguments", "created_at", "finished_at"])
    if any(not row["finished_at"] for row in rows) and not scalar(db, query("jobs.count_workers")):
        log.warning("No worker is running. Start one with `relstore worker`.")
    for aside in options.store().sql(query("jobs.set_aside"), [[row["corpus"] for row in rows]]):
        log.warning("Set aside in %(corpus)s: %(paper)s, by the stage %(stage)r: %(error)s", aside)


@jobs.command()
@click.argument("job", type=job_id)
@database_option
def cancel(job: int) -> None:
    """Stop a job. The batches that it has finished are kept."""
    from relstore.workers import queue

    queue.cancel(options.store().db, job)
    click.echo(f"Job {job} is cancelled.")


@jobs.command()
@click.argument("job", type=job_id)
@database_option
def retry(job: int) -> None:
    """Queue a failed or cancelled job again, and the papers of its corpus that were set aside."""
    from relstore.workers import queue

    queue.retry(options.store().db, job)
    click.echo(f"Job {job} is queued again.")


@jobs.command()
@click.argument("job", type=job_id, required=False)
@database_option
def wait(job: int | None) -> None:
    """Wait for a job to end, or for all that are unfinished. The exit status is 1 unless they are done."""
    from relstore.progress import task
    from relstore.workers import queue

    db = options.store().db
    with task("Waiting for the workers"):
        ended = [queue.wait(db, each) for each in ([job] if job else queue.unfinished(db))]
    if others := [row for row in ended if row["state"] != "done"]:
        raise RelstoreError("\n".join(f"Job {row['job_id']}: {row['error'] or row['state']}" for row in others))
    click.echo(f"{len(ended)} done")


COMMANDS = [worker, jobs]
