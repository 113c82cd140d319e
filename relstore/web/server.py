"""Run the application on waitress."""

import logging
from collections.abc import Callable
from contextlib import closing, suppress
from threading import Thread

import psycopg
from waitress import create_server

from relstore.errors import RelstoreError
from relstore.store.connection import connect
from relstore.store.corpus import open_corpus
from relstore.web.access import Access
from relstore.web.app import MAX_FORM, Connections, create_app
from relstore.web.memory import Summaries

THREADS = 8


def serve(url: str, corpus: str, access: Access, port: int, ready: Callable[[str], None]) -> None:
    """Serve until interrupted. `ready` gets the first page's address once the server listens."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    host = "127.0.0.1" if access.host == "localhost" else access.host
    with closing(Connections(url)) as connections:
        app = create_app(connections, corpus, access)
        try:
            server = create_server(
                app, host=host, port=port, threads=THREADS, ident="relstore", max_request_body_size=MAX_FORM
            )
        except (OSError, ValueError) as error:
            raise RelstoreError(
                f"Cannot listen on {host}, port {port}: {error}. Try another --port or --host."
            ) from None
        shown = {"0.0.0.0": "localhost", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        Thread(target=_prepare, args=(app.config["SUMMARIES"], url, corpus), daemon=True).start()
        ready(f"http://{shown}:{getattr(server, 'effective_port', port)}/")
        server.run()


def _prepare(summaries: Summaries, url: str, corpus: str) -> None:
    with suppress(RelstoreError, psycopg.Error), connect(url) as db:  # the pages will tell of any fault
        summaries.prepare(open_corpus(db, url, corpus))
