"""Run the application on waitress."""

import logging
from collections.abc import Callable
from contextlib import closing

from waitress import create_server

from relstore.errors import RelstoreError
from relstore.web.access import Access
from relstore.web.app import MAX_FORM, Connections, create_app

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
        ready(f"http://{shown}:{getattr(server, 'effective_port', port)}/")
        server.run()
