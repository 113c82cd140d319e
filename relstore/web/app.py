"""The application: its connections, its guards, and its answers to errors."""

from contextlib import suppress
from queue import Empty, LifoQueue
from typing import Any

import psycopg
from flask import Flask, Response, abort, g, render_template, request, url_for
from werkzeug.exceptions import HTTPException

from relstore.cli import explain
from relstore.errors import RelstoreError
from relstore.store.connection import Connection, connect
from relstore.store.corpus import open_corpus
from relstore.summaries.stage import UnknownEntityError
from relstore.web import curation, pages, templating
from relstore.web.access import Access, is_from_own_page
from relstore.web.memory import Summaries

MAX_FORM = 64 * 1024
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Connections:
    """Open connections that no request is using. The one used last is taken first, since its caches are warm."""

    def __init__(self, url: str) -> None:
        self.url, self._idle = url, LifoQueue[Connection]()

    def take(self) -> Connection:
        with suppress(Empty):
            while True:
                db = self._idle.get_nowait()
                with suppress(psycopg.OperationalError):  # the server may have been restarted since
                    db.execute("SELECT")
                    return db
        return connect(self.url)

    def give_back(self, db: Connection) -> None:
        self._idle.put(db)

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()


def create_app(connections: Connections, corpus: str = "default", access: Access | None = None) -> Flask:
    """`corpus` is the one shown where an address names none. If the store lacks it, its first corpus is."""
    app, access = Flask(__name__), access or Access()
    app.config.update(MAX_CONTENT_LENGTH=MAX_FORM, ACCESS=access, SUMMARIES=Summaries())
    templating.equip(app.jinja_env)
    app.jinja_env.globals["link"] = url_for
    app.register_blueprint(pages.pages)
    app.register_blueprint(curation.curation)

    @app.before_request
    def admit() -> Response | None:
        if not access.knows_host(request):
            refusal = "This server is not known by that name. If it should be, start it with --allow-host NAME.\n"
            return Response(refusal, 403, mimetype="text/plain")
        if request.method == "POST" and not is_from_own_page(request):
            abort(403, "A change has to come from one of this server's own pages.")
        if request.endpoint in (None, "static"):
            return None
        g.editor, g.db = access.may_curate(request), connections.take()
        g.corpora = [name for (name,) in g.db.execute("SELECT name FROM corpus ORDER BY name")]
        usual = corpus if corpus in g.corpora or not g.corpora else g.corpora[0]
        g.corpus = open_corpus(g.db, connections.url, request.args.get("corpus", usual))
        return None

    @app.url_defaults
    def stay_in_corpus(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint != "static" and "corpus" in g and g.corpus.name != corpus:
            values.setdefault("corpus", g.corpus.name)

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.teardown_request
    def release(_: BaseException | None) -> None:
        if "db" in g:
            connections.give_back(g.pop("db"))

    for kind in (HTTPException, RelstoreError, psycopg.DataError, psycopg.OperationalError):
        app.register_error_handler(kind, _problem)
    app.register_error_handler(psycopg.errors.InsufficientPrivilege, _problem)
    return app


def _problem(error: Exception) -> tuple[str, int]:
    match error:
        case HTTPException():
            status, message = error.code or 500, error.description
        case psycopg.DataError():
            status, message = 400, "The address or the form holds a value that the store cannot take."
        case RelstoreError():
            status, message = 503 if "db" not in g else 400 if request.method == "POST" else 404, str(error)
        case _:
            status, message = 503, explain(error)
    suggestions = error.suggestions if isinstance(error, UnknownEntityError) else []
    return render_template("problem.html", status=status, message=message, suggestions=suggestions), status
