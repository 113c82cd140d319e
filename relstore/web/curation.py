"""The forms that record and undo decisions, and the page that lists them."""

from flask import Blueprint, abort, current_app, g, redirect, render_template, request, url_for
from werkzeug import Response

from relstore.store.queries import query, select
from relstore.types import curation as decide
from relstore.types.lookup import find_type
from relstore.web.access import COOKIE

curation = Blueprint("curation", __name__)


@curation.get("/decisions")
def decisions() -> str:
    return render_template("decisions.html", decisions=select(g.db, query("pages.decisions"), [g.corpus.name]))


@curation.post("/decisions/<action>")
def change(action: str) -> Response:
    """Make one decision, then show the page on which it can be seen."""
    if not g.editor:
        abort(403, "These pages are read-only. The page Decisions says how to curate.")
    corpus, form, after = g.corpus, request.form, url_for(".decisions")
    match action:
        case "rename-type":
            decide.rename_type(corpus, form["type"], form["name"])
            after = url_for("pages.relation_type", type_id=find_type(corpus, form["type"])[0])
        case "merge-types":
            decide.merge_types(corpus, form["type"], form["into"], reverse="reverse" in form)
        case "hide-type":
            decide.hide_type(corpus, form["type"])
        case "merge-entities":
            decide.merge_entities(corpus, form["entity"], form["into"])
        case "hide-entity":
            decide.hide_entity(corpus, form["entity"])
        case "reject":
            decide.reject(corpus, form["paper"], form["head_mention"], form["tail_mention"])
            # The check of the origin has shown that the page is ours.
            if (request.referrer or "").startswith(f"{request.origin}/"):
                after = str(request.referrer)
        case "undo":
            decide.undo(corpus, form.get("decision", -1, type=int))
        case _:
            abort(404)
    return redirect(after, 303)


@curation.post("/unlock")
def unlock() -> Response:
    access = current_app.config["ACCESS"]
    if not access.accepts(request.form["token"]):
        abort(403, "That is not this server's token.")
    response = redirect(url_for(".decisions"), 303)
    secure = str(request.origin).startswith("https:")
    response.set_cookie(COOKIE, access.cookie(), httponly=True, samesite="Strict", secure=secure)
    return response
