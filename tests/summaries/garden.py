"""An invented corpus whose mentions and relations are given, so that no model's weights decide what a test sees."""

import json
import re

import pytest
from psycopg import sql

from relstore import Store

HOSTILE = r"""=cmd() <script>alert(1)</script> \input{x} ^^5c $5 100% #1 & [a](b) *c* "d" 'e' 苔 é""" + " \x1b[31m"
HOSTILE_ENTITY = r"=<b>\input x</b>"
TYPES = ["is used for", "uses", "outperforms", "is as effective as", "is a kind of", "is evaluated on", "reduces"]
TYPES += ["increases", "attracts"]
_MARK = re.compile(r"\[([^\]]+)\]|\{([^}]+)\}|«([^»]+)»")


def _papers():
    """Each has an id, a year, and sentences. One marks its [head], {tail} and «other mentions», and may name a type."""
    for n in range(3):
        yield f"mulch{n}", 2001 + n, [("Our [straw mulch] is used for {crop rotation}.", "is used for")]
    yield "mulch3", 2005, [("[Organic crop rotation] uses {straw mulch}.", "uses")]
    for n in range(2):
        yield f"wins{n}", 2010 + n, [("[Crop rotation] outperforms {field burning}.", "outperforms")]
    yield "loses", 2012, [("[Field burning] outperforms {crop rotation}.", "outperforms")]
    yield "pests", 2013, [("[Crop rotation] reduces {root rot}.", "reduces")]
    yield "denies", 2014, [("[Crop rotation] does not reduce {root rot}.", "reduces")]
    yield "kind", 2015, [("[Organic crop rotation] is a kind of {green farming}.", "is a kind of")]
    yield "general", 2015, [("[Crop rotation] increases the {results}.", "increases")]
    yield "far", 2016, [("[Root rot] attracts {fungus gnats}.", "attracts")]
    yield "farther", 2016, [("Cheap [neem oil] reduces {fungus gnats}.", "reduces")]
    yield "defines", 2016, [("«Crop rotation» (CR) is old.", None), ("«CR» works, and «CR» is cheap.", None)]
    yield "short", 2017, [("[CR] attracts {ground beetles}.", "attracts")]
    yield "proposes", 2018, [("We propose «HoeBot», a robot.", None)]
    yield "beats", 2019, [("[WeedWiz] outperforms {HoeBot}.", "outperforms")]
    yield "tried", 2019, [("[WeedWiz] is evaluated on {Plot7} for «crop rotation».", "is evaluated on")]
    yield "retried", 2019, [("«Plot7» has seen «crop rotation».", None)]
    yield "no/year ?", None, [(f"[{HOSTILE_ENTITY}] is used for {{crop rotation}}.", "is used for")]
    for n in range(24):
        early, late = 2000 + n // 12, 2020 + n // 12
        yield f"old{n}", early, [("«Manual crop rotation» is hard.", None)]
        yield f"new{n}", late, [("«Robotic crop rotation» gains two in «YIELD score», or «YIELD».", None)]
        yield f"other{n}", late, [("«Soil» is brown.", None), ("«Studies of crop rotation» are many.", None)]


def _record(name, year, sentences):
    text, entities, relations = "", [], []
    for sentence, kind in [*sentences, (f"This is plot {name}.", None)]:
        done, ends = 0, {}
        for mark in _MARK.finditer(sentence):
            text += sentence[done : mark.start()]
            ends[mark.lastindex] = f"e{len(entities)}"
            entities.append({"id": ends[mark.lastindex], "start": len(text), "end": len(text + mark[mark.lastindex])})
            text, done = text + mark[mark.lastindex], mark.end()
        text += sentence[done:] + " "
        if kind:
            relations.append({"head": ends[1], "tail": ends[2], "label": kind})
    title = HOSTILE if year is None else f"Notes from plot {name}"
    venue = "Roots" if name.startswith("mulch") else "Shoots"
    about = {"id": name, "year": year, "title": title, "venue": venue, "authors": ["Field and Hedge, Ltd, UK"]}
    return about | {"text": text.strip(), "entities": entities, "relations": relations}


_STATE = """
INSERT INTO relation (paper_id, left_mention, right_mention, type_id, found_type_id, head_entity_id, tail_entity_id,
                      confidence, reversed, found_reversed, negated, hedged, rejected, wording)
SELECT g.paper_id, h.number, t.number, y.id, y.id, h.entity_id, t.entity_id, 0.9, false, false,
       p.text LIKE '%does not%', false, false, g.label
FROM gold g
JOIN paper p ON p.id = g.paper_id
JOIN relation_type y ON y.name = g.label
JOIN mention h ON (h.paper_id, h.number) = (g.paper_id, g.head_mention)
JOIN mention t ON (t.paper_id, t.number) = (g.paper_id, g.tail_mention);
INSERT INTO progress (paper_id, stage, version) SELECT id, 'relations', 'given' FROM paper;
UPDATE paper SET title = {} WHERE year IS NULL;
ANALYZE
"""


@pytest.fixture(scope="session")
def garden_template(database, empty_template, tmp_path_factory):
    path = tmp_path_factory.mktemp("garden") / "papers.jsonl"
    path.write_text("".join(json.dumps(_record(*paper)) + "\n" for paper in _papers()), encoding="utf-8")
    with database(empty_template) as url:
        with Store(url) as store:
            store.add(path)
            store.extract()
            for number, name in enumerate(TYPES):
                store.db.execute(
                    "INSERT INTO relation_type (corpus_id, name, found_name, centroid, reach) "
                    "SELECT id, %(name)s, %(name)s, ARRAY[sin(%(n)s), cos(%(n)s)], 0 FROM corpus",
                    {"name": name, "n": number},
                )
            # The import cleans a title of markup. What is tested here is that the outputs do not rely on that.
            store.db.execute(sql.SQL(_STATE).format(HOSTILE))
        yield url


@pytest.fixture
def garden(database, garden_template, monkeypatch):
    with database(garden_template) as url, Store(url) as store:
        monkeypatch.setenv("RELSTORE_DB", url)
        yield store
