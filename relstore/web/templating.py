"""What the templates can call, and a summary as one HTML file that needs no server."""

from pathlib import Path
from textwrap import shorten
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from relstore.store.queries import Row
from relstore.summaries import wording
from relstore.web import charts

_FOLDER = Path(__file__).parent


def equip(environment: Environment) -> None:
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.globals.update(wording=wording, charts=charts)
    environment.filters.update(number="{:,}".format, doi=lambda doi: f"https://doi.org/{quote(doi)}", clip=_clip)


def standalone(summary: Row) -> str:
    environment = Environment(loader=FileSystemLoader(_FOLDER / "templates"), autoescape=True)
    equip(environment)
    environment.globals.update(link=None, g={"editor": False})
    style = Markup((_FOLDER / "static" / "style.css").read_text(encoding="utf-8"))
    return environment.get_template("standalone.html").render(summary=summary, style=style)


def _clip(text: str, width: int) -> str:
    short = shorten(text, width, placeholder="…")
    return text[: width - 1] + "…" if short == "…" else short
