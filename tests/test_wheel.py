"""The built wheel works away from the checkout, without the extras."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
# Runs relstore as if torch and spaCy were not installed, and checks that it is the installed copy.
SCRIPT = """
import os, sys
sys.modules.update(torch=None, spacy=None, transformers=None)
import relstore.cli
assert relstore.cli.__file__.startswith(os.environ["PYTHONPATH"])
relstore.cli.main()
"""


def test_run_from_an_installed_wheel(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", "--no-deps", "--target", tmp_path / "site", wheel], check=True)
    assert sum(path.stat().st_size for path in (tmp_path / "site").rglob("*.npz")) <= 25_000_000
    call = [sys.executable, "-c", SCRIPT, "run", ROOT / "examples", "--format", "json"]
    printed = subprocess.check_output(call, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path / "site")})
    assert "outperforms" in {row["name"] for row in json.loads(printed)}
