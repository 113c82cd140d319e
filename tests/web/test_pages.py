"""The pages and their guards, through Flask's test client."""

from contextlib import closing

import pytest
from bs4 import BeautifulSoup

from relstore import RelstoreError
from relstore.web.access import Access
from relstore.web.app import Connections, create_app
from tests.summaries.garden import HOSTILE_ENTITY

OWN = {"Origin": "http://localhost"}
TOKEN = "a-token-of-some-length"


@pytest.fixture
def client_for(garden):
    with closing(Connections(garden.url)) as connections:
        yield lambda *access, corpus="default": create_app(connections, corpus, Access(*access)).test_client()


@pytest.fixture
def client(client_for):
    return client_for()


def page(client, path, status=200, **query):
    response = client.get(path, query_string=query or None)
    assert response.status_code == status, path
    return BeautifulSoup(response.text, "html.parser")


def text(element):
    return " ".join(element.get_text().split())


def test_every_link_leads_to_a_page_that_keeps_text_as_text(client, garden):
    garden.rename_type("attracts", "<b>draws</b>")
    waiting, seen = ["/", "/search?q=<b>"], set()
    while waiting:
        if (path := waiting.pop()) in seen or "id=new" in path or "id=old" in path:
            continue
        seen.add(path)
        response = client.get(path)
        assert response.status_code == 200 and "default-src 'none'" in response.headers["Content-Security-Policy"], path
        if response.mimetype == "text/html":
            assert "<script>alert" not in response.text and HOSTILE_ENTITY not in response.text, path
            assert "<b>draws" not in response.text and "//" not in response.text.replace("\n", ""), path
            links = [link["href"] for link in BeautifulSoup(response.text, "html.parser").select("[href]")]
            waiting += [link for link in links if not link.startswith("/summary.") or "name=soil" in link]
    assert {"/", "/summary", "/type/1", "/decisions", "/paper?id=mulch0", "/summary?name=crop+rotation"} <= seen


def test_an_entitys_page(client):
    found = page(client, "/summary", name="CR")
    assert text(found.h1) == "crop rotation" and len(found.select(".trend circle")) > 2
    assert "straw mulch" in [text(link) for link in found.select(".graph a")]
    assert "straw mulch is used for crop rotation 4 papers, 2001–2005" in map(text, found.select(".claim"))
    assert "4 papers in the corpus" in text(page(client, "/summary", name="CR", venue="Roots", since=""))


def test_a_types_page_marks_both_mentions(client):
    found = page(client, "/type/9")
    marks = {(mark["class"][0], mark.string) for mark in found.select("blockquote mark")}
    assert marks == {("head", "Root rot"), ("tail", "fungus gnats"), ("head", "CR"), ("tail", "ground beetles")}


def test_search(client):
    assert text(page(client, "/search", q="CR").select_one(".chips a")) == "crop rotation"
    assert "Root rot attracts fungus gnats." in text(page(client, "/search", q="attracted"))
    assert "Notes from plot farther" in text(page(client, "/search", q="PLOT FAR"))
    assert "Did you mean: neem oil" in text(page(client, "/search", q="neam oil"))


def test_between_two_entities(client):
    assert len(page(client, "/between", one="CR", two="straw mulch").select("blockquote")) == 4


@pytest.mark.parametrize(
    ("path", "status"),
    [
        *(("/summary?name=zzz", 404), ("/paper?id=zzz", 404), (f"/type/{10**30}", 404), ("/?corpus=zzz", 404)),
        *(
            ("/zzz", 404),
            ("/between", 404),
            ("/summary?since=x", 400),
            ("/search?q=%00", 400),
            ("/decisions/undo", 405),
        ),
    ],
)
def test_a_bad_address_gets_a_message(client, path, status):
    assert text(page(client, path, status).h1)


def test_links_stay_in_the_corpus(client_for, garden):
    garden.corpus("empty", create=True)
    client = client_for(corpus="empty")
    assert "no relation types yet" in text(page(client, "/")) and page(client, "/summary")
    assert all("corpus=default" in link["href"] for link in page(client, "/", corpus="default").select(".map a"))


def test_a_lost_connection_is_replaced(client, garden):
    page(client, "/")
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    assert garden.sql(f"SELECT pg_terminate_backend(pid, 5000) {others}")
    assert text(page(client, "/").h1) == "default"


def test_each_form_makes_its_decision_and_undo_takes_it_back(client, garden):
    forms = {
        "rename-type": {"type": 9, "name": "draws"},
        "merge-types": {"type": 2, "into": 1, "reverse": "on"},
        "hide-type": {"type": 3},
        "merge-entities": {"entity": "neem oil", "into": "soil"},
        "hide-entity": {"entity": "green farming"},
        "reject": {"paper": "far", "head_mention": "e0", "tail_mention": "e1"},
    }
    for action, form in forms.items():
        assert client.post(f"/decisions/{action}", data=form, headers=OWN, follow_redirects=True).status_code == 200
    assert len(garden.decisions()) == 6 and "heads and tails swapped" in text(page(client, "/decisions"))
    client.post("/decisions/undo", data={"decision": garden.decisions()[0]["decision_id"]}, headers=OWN)
    assert len(garden.decisions()) == 5 and "attracts" in [found["name"] for found in garden.types()]
    refused = client.post("/decisions/rename-type", data={"type": 9, "name": "reduces"}, headers=OWN)
    assert refused.status_code == 400 and "already called" in refused.text


def hide(client, headers=OWN):
    return client.post("/decisions/hide-type", data={"type": 3}, headers=headers).status_code


@pytest.mark.parametrize("origin", [None, "null", "http://other.example", "http://localhost:81"])
def test_a_change_from_elsewhere_is_refused(client, garden, origin):
    assert hide(client, {"Origin": origin} if origin else {}) == 403 and not garden.decisions()


@pytest.mark.parametrize(
    ("access", "host", "status"),
    [
        *(((), host, 200) for host in ("localhost:9", "127.0.0.1", "[::1]:8000")),
        *(((), host, 403) for host in ("other.example", "localhost.other.example", "192.0.2.1")),
        (("0.0.0.0",), "192.0.2.1:8000", 200),
        (("0.0.0.0",), "other.example", 403),
        (("127.0.0.1", ("Papers.example",)), "papers.example", 200),
    ],
)
def test_only_known_host_names_are_served(client_for, access, host, status):
    assert client_for(*access).get("/decisions", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("access", [("0.0.0.0",), ("127.0.0.1", ("papers.example",))])
def test_beyond_this_machine_pages_are_read_only(client_for, access):
    client = client_for(*access)
    assert hide(client) == 403 and not page(client, "/type/3").select("form[method=post]")
    assert client.post("/unlock", data={"token": ""}, headers=OWN).status_code == 403


def test_the_token_unlocks_curation(client_for):
    client = client_for("0.0.0.0", (), TOKEN)
    assert client.post("/unlock", data={"token": "é" + TOKEN}, headers=OWN).status_code == 403 == hide(client)
    cookie = client.post("/unlock", data={"token": TOKEN}, headers=OWN).headers["Set-Cookie"]
    assert TOKEN not in cookie and "HttpOnly" in cookie and "SameSite=Strict" in cookie
    assert hide(client) == 303
    with pytest.raises(RelstoreError, match="could be guessed"):
        Access(token="short")


def test_a_remembered_summary_is_dropped_when_the_store_changes(client, garden):
    before = client.get("/summary.json").text
    assert before == client.get("/summary.json").text
    assert "attracts" in before
    garden.rename_type("attracts", "draws")
    assert '"type": "draws"' in client.get("/summary.json").text
