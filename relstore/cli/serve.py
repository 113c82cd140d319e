"""The command that serves the web pages."""

import os

import click

from relstore.cli import options
from relstore.cli.options import corpus_option
from relstore.progress import log


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one.")
@click.option("--allow-host", "names", multiple=True, metavar="NAME", help="A name that readers use. Repeatable.")
@corpus_option
def serve(host: str, port: int, names: tuple[str, ...]) -> None:
    """Serve web pages: search, summaries, relation types, papers and curation.

    Beyond this machine the pages are read-only, unless RELSTORE_TOKEN is set and a reader enters it.
    """
    from relstore.web import server
    from relstore.web.access import Access

    access = Access(host, names, os.environ.get("RELSTORE_TOKEN") or None)
    if options.option("corpus"):
        options.corpus()

    def ready(address: str) -> None:
        click.echo(f"Serving at {address}")
        curating = "with the token" if access.token else "allowed" if access.local else "off (set RELSTORE_TOKEN)"
        readers = (
            "This machine alone can read the pages" if access.local else "Whoever reaches it can read every corpus"
        )
        log.info("%s. Curation is %s. Ctrl-C stops the server.", readers, curating)

    server.serve(options.store().url, options.corpus_name(), access, port, ready)


COMMANDS = [serve]
