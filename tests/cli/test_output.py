import csv
import io
import json
import subprocess
import sys

TRICKY = "SELECT '=cmd()' AS a, -1 AS b, '[bold]x[/] :smile:' || chr(27) || '[2J' AS c, NULL AS d, 1.50 AS e"


def test_help_imports_nothing_heavy():
    script = "import sys, relstore.cli; print(*{'numpy', 'psycopg', 'rich', 'sqlalchemy', 'torch'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []


def test_text_stays_text_in_every_format(store, command):
    shown = command("sql", TRICKY).stdout
    assert "[bold]x[/] :smile:" in shown
    assert "\x1b" not in shown
    (row,) = csv.DictReader(io.StringIO(command("sql", TRICKY, "--format", "csv").stdout))
    assert (row["a"], row["b"], row["d"]) == ("'=cmd()", "-1", "")
    (row,) = json.loads(command("sql", TRICKY, "--format", "json").stdout)
    assert row == {"a": "=cmd()", "b": -1, "c": "[bold]x[/] :smile:\x1b[2J", "d": None, "e": 1.5}


def test_a_users_mistake_has_no_traceback(store, program):
    assert program("types", "--corpus", "nope", status=1).stderr.startswith("Error: There is no corpus called 'nope'.")
    assert "Traceback" not in program("sql", "SELEC 1", status=1).stderr


def test_types_show(examples, command):
    shown = json.loads(command("types", "--format", "json", "show", "improves").stdout)[0]
    assert shown["size"] == sum(
        row["relations"] for row in examples.sql("SELECT 1 AS relations FROM relations WHERE type = 'improves'")
    )
    assert sum(period["base"] for period in shown["trend"]) == 150
    assert shown["wordings"][0]["name"] == "improves"
    assert (
        f"[{shown['examples'][0]['sentence'][shown['examples'][0]['head_start']]}"
        in command("types", "show", "improves").stdout
    )
