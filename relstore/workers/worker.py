"""A worker: procrastinate's loop runs in this process and all computing in children, so no heartbeat is missed."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psycopg
from procrastinate import App, JobContext, PsycopgConnector
from procrastinate.exceptions import ConnectorException

from relstore.errors import RelstoreError
from relstore.processes import Child, ProcessDiedError
from relstore.progress import log
from relstore.store.connection import connect
from relstore.store.schema import NAME
from relstore.workers import queue, recovery
from relstore.workers.steps import take_step

BEATS = 6  # heartbeats, and sweeps for lost steps, within one time-out
GRACE_SECONDS = 3  # how long a worker that is told to stop lets a step go on
LEAVE_SECONDS = 9  # within the 10 that Docker allows
RECONNECT_SECONDS = 2
_DATABASE_TROUBLE = ConnectorException, psycopg.OperationalError, RelstoreError


class Worker:
    """`timeout` is how many seconds of silence make a worker count as dead. Give every worker the same."""

    def __init__(self, url: str, *, processes: int, threads: int, timeout: float, until_done: bool = False) -> None:
        self.url, self.processes, self.threads = url, processes, threads
        self.timeout, self.until_done = timeout, until_done
        self._idle: list[Child] = []
        self._stopping = False

    def run(self) -> None:
        """Work until SIGINT or SIGTERM, through any restarts of the server."""
        # These log tracebacks for troubles that are reported here in a line.
        for name in ("procrastinate", "psycopg", "asyncio"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            asyncio.run(self._keep_working())
        finally:
            for child in self._idle:
                child.close()

    async def _keep_working(self) -> None:
        self._main = asyncio.create_task(self._reconnecting())
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, self._stop)
        with suppress(asyncio.CancelledError):
            await self._main

    def _stop(self) -> None:
        self._stopping = True
        self._main.cancel()
        # With the server away, procrastinate would wait for it. Being killed loses nothing, and the children follow.
        deadline = threading.Timer(LEAVE_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()

    async def _reconnecting(self) -> None:
        while True:
            try:
                await self._work()
            except _DATABASE_TROUBLE as error:
                if not self._stopping:
                    log.warning("Waiting for the database: %s", _one_line(error))
            if self._stopping:
                return
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _work(self) -> None:
        """procrastinate's worker stops when it loses the server."""
        await self._with_store(queue.dispatch)
        connector = PsycopgConnector(
            conninfo=self.url, configure=_configure, min_size=1, max_size=2, timeout=self.timeout / 2
        )
        app = App(connector=connector)
        app.task(name="step", pass_context=True)(self._step)
        app.task(name="dispatch")(self._dispatch)
        async with app.open_async():
            log.info("Ready for jobs, %d at a time.", self.processes)
            sweeping = asyncio.create_task(self._sweep(app))
            try:
                await app.run_worker_async(
                    concurrency=self.processes,
                    delete_jobs="always",
                    install_signal_handlers=False,
                    shutdown_graceful_timeout=GRACE_SECONDS,
                    update_heartbeat_interval=self.timeout / BEATS,
                    stalled_worker_timeout=self.timeout,
                )
            finally:
                sweeping.cancel()

    async def _dispatch(self) -> None:
        await self._with_store(queue.dispatch)

    async def _step(self, context: JobContext, step: int) -> None:
        child, delivery = self._idle.pop() if self._idle else Child(self.threads), int(context.job.id or 0)
        try:
            for message in await asyncio.to_thread(child.call, take_step, self.url, step, delivery):
                log.info("%s", message)
        except asyncio.CancelledError:  # the job was cancelled, or this worker is stopping
            child.close()
            child = Child(self.threads)
            raise
        except ProcessDiedError as error:
            await self._with_store(recovery.after_death, delivery, str(error))
        except Exception as error:
            log.warning("A step was interrupted, and will be repeated: %s", _one_line(error))
        finally:
            self._idle.append(child)

    async def _sweep(self, app: App) -> None:
        while True:
            unfinished = 1
            try:
                stalled = await app.job_manager.get_stalled_jobs(seconds_since_heartbeat=self.timeout)
                unfinished = await self._with_store(recovery.sweep, [job.id for job in stalled])
            except Exception as error:
                log.warning("Lost steps cannot be looked for just now: %s", _one_line(error))
            if self.until_done and not unfinished:
                return self._stop()
            await asyncio.sleep(min(self.timeout / BEATS, 1) if self.until_done else self.timeout / BEATS)

    async def _with_store[Result](self, function: Callable[..., Result], *arguments: Any) -> Result:
        def call() -> Result:
            with connect(self.url) as db:
                return function(db, *arguments)

        return await asyncio.to_thread(call)


async def _configure(connection: psycopg.AsyncConnection[Any]) -> None:
    await connection.set_autocommit(True)
    await connection.execute(f"SET search_path = {NAME}")


def _one_line(error: BaseException) -> str:
    return " ".join(str(error.__cause__ or error).split()) or repr(error)
