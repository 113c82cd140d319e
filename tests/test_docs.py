"""The manual is true: its commands and queries run, its links lead somewhere, and the reference matches the help."""

import re
import shlex
from pathlib import Path

import click
import pytest

from relstore.cli import cli
from scripts import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# The other pages' commands need a reader's own files or servers, so they are only parsed.
RUN = {"README.md", "usage.md", "types.md", "summaries.md", "export.md"}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    typed = [re.split(r" [|>&]", line)[0] for line in lines if line.startswith("relstore ")]
    return [shlex.split(line, comments=True)[1:] for line in typed]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


@each_page
def test_commands_have_the_options_that_pages_give_them(page):
    for arguments in commands(page):
        found, rest, context = cli, arguments, None
        while True:
            # A command remembers the help option of its first context, so this one must inherit the program's.
            context = click.Context(found, context, **found.context_settings)
            rest = found.make_parser(context).parse_args(list(rest))[1]
            if not (isinstance(found, click.Group) and rest):
                break
            found, rest = found.commands[rest[0]], rest[1:]
        assert not rest, arguments


@pytest.mark.parametrize("page", [page for page in PAGES if page.name in RUN], ids=lambda page: page.name)
def test_commands_run(page, examples, checkout, command):
    runnable = [arguments for arguments in commands(page) if arguments[0] != "serve"]
    assert [command(*arguments).exit_code for arguments in runnable] == [0] * len(runnable) != []


def test_queries_and_programs_run(examples, checkout):
    queries = [text for page in PAGES for block in blocks(page, "sql") for text in block.split(";\n") if text.strip()]
    assert sum(bool(examples.sql(text, write=True)) for text in queries) > len(queries) / 2
    for page in (page for page in PAGES if page.name in RUN):
        for program in blocks(page, "python"):
            exec(program, {})


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_matches_the_help():
    assert all(context.command.help for context in reference.contexts())
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run: python -m scripts.reference"
