"""The pages that only read."""

from itertools import groupby
from typing import Any

from flask import Blueprint, Response, abort, current_app, g, render_template, request

from relstore.mentions.variants import key_of
from relstore.store.queries import Row, query, select
from relstore.summaries import formats, stage
from relstore.types.lookup import find_type
from relstore.web import type_map

LISTED = 30
pages = Blueprint("pages", __name__)


@pages.get("/")
def home() -> str:
    types = _rows("types")
    page = {"types": types, "bubbles": type_map.place(types), "entities": _rows("entities")}
    return render_template("home.html", totals=_rows("totals")[0], **page)


@pages.get("/search")
def search() -> str:
    words = request.args.get("q", "").strip()[:200]
    if not words:
        return render_template("search.html", words=words)
    entities = _rows("named", words=words, key=key_of(words)) + stage.containing(g.corpus, words, LISTED)
    found = {"entities": list({row["entity"]: row for row in entities}.values())}
    found |= {part: _rows(f"found_{part}", words=words) for part in ("types", "papers", "sentences")}
    suggestions = [] if any(found.values()) else stage.spelt_nearly(g.corpus, words)
    return render_template("search.html", words=words, suggestions=suggestions, **found)


@pages.get("/summary")
def summary() -> str:
    """An entity's page or, with no name, the corpus's."""
    return render_template("summary.html", summary=_summary())


@pages.get("/summary.<any(md, tex, html, json, csv):suffix>")
def download(suffix: str) -> Response:
    text = formats.render(_summary(), formats.SUFFIXES[f".{suffix}"])
    headers = {"Content-Disposition": f"attachment; filename=summary.{suffix}"}
    return Response(text, mimetype="application/octet-stream", headers=headers)


@pages.get("/type/<int:type_id>")
def relation_type(type_id: int) -> str:
    find_type(g.corpus, type_id)
    parts = {part: _rows(f"type_{part}", type=type_id) for part in ("examples", "trend", "others")}
    return render_template("type.html", type=_rows("type", type=type_id)[0], **parts)


@pages.get("/paper")
def paper() -> str:
    name = request.args.get("id", "")
    if not (found := _rows("paper", paper=name)):
        abort(404, f"The corpus “{g.corpus.name}” has no paper “{name}”.")
    relations = _rows("paper_relations", paper_id=found[0]["id"])
    pieces = _pieces(found[0]["text"], _rows("paper_mentions", paper_id=found[0]["id"]), relations)
    links = [(key, list(rows)) for key, rows in groupby(_rows("paper_links", paper=name), lambda row: row["reason"])]
    return render_template("paper.html", paper=found[0], pieces=pieces, relations=relations, links=links)


@pages.get("/between")
def between() -> str:
    """All that papers say of two entities, narrower terms included, and the chains of facts that join them."""
    names = {end: stage.entity_name(g.corpus, request.args.get(end, "")) for end in ("one", "two")}
    return render_template("between.html", relations=_rows("between", **names), paths=_rows("paths", **names), **names)


def _rows(name: str, **values: Any) -> list[Row]:
    return select(g.db, query(f"pages.{name}"), {"corpus": g.corpus.name, "corpus_id": g.corpus.id} | values)


def _summary() -> Row:
    given = request.args
    try:
        numbers = {name: int(given[name]) for name in ("since", "until", "top") if given.get(name)}
    except ValueError:
        abort(400, "Years, and the number of claims, are whole numbers.")
    venues = [venue for venue in given.getlist("venue") if venue]
    return current_app.config["SUMMARIES"].get(g.corpus, given.get("name") or None, venues, **numbers)


def _pieces(text: str, mentions: list[Row], relations: list[Row]) -> list[tuple[str, list[Row]]]:
    """The text, cut at its mentions. Overlapping mentions share a piece. Each mention learns whether it is related."""
    related = {row[end] for row in relations for end in ("head_mention", "tail_mention")}
    spans: list[tuple[int, int, list[Row]]] = []
    for mention in mentions:
        mention["related"] = mention["mention"] in related
        start, end, inside = mention["start_char"], mention["end_char"], [mention]
        if spans and start < spans[-1][1]:
            start, earlier_end, earlier = spans.pop()
            end, inside = max(end, earlier_end), earlier + inside
        spans.append((start, end, inside))
    pieces, done = [], 0
    for start, end, inside in spans:
        pieces += [(text[done:start], []), (text[start:end], inside)]
        done = end
    return [*pieces, (text[done:], [])]
