"""The built wheel works as users install it: away from the checkout, with the newest libraries and no extras."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
NEWEST_PYTHON = "python3.15"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """An environment of its own, on the newest Python if the machine has it."""
    folder = tmp_path_factory.mktemp("installed")
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    (wheel,) = folder.glob("*.whl")
    make = ["-m", "venv", "--without-pip", folder / "env"]
    if not shutil.which(NEWEST_PYTHON) or subprocess.run([NEWEST_PYTHON, *make], cwd=folder).returncode:
        subprocess.run([sys.executable, *make], check=True)
    subprocess.run([*pip, "--python", folder / "env", "install", "--no-compile", wheel], check=True)
    return folder / "env"


@pytest.fixture
def command(installed, tmp_path):
    def call(*arguments):
        environment = os.environ | {"PYTHONPATH": "", "COLUMNS": "200"}
        program = installed / "bin" / "relstore"
        return subprocess.run([program, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True)

    return call


def test_it_is_the_installed_copy_and_has_no_extras(installed, tmp_path):
    script = """
import sys, relstore.cli
from importlib.util import find_spec
assert relstore.cli.__file__.startswith(sys.prefix)
assert not any(map(find_spec, ["torch", "spacy", "transformers"]))
"""
    call = [installed / "bin" / "python", "-c", script]
    subprocess.run(call, cwd=tmp_path, env=os.environ | {"PYTHONPATH": ""}, check=True)


def test_the_models_are_small(installed):
    sizes = [path.stat().st_size for path in installed.glob("lib/*/site-packages/relstore/**/*.npz")]
    assert 0 < sum(sizes) <= 25_000_000


def test_the_main_job_needs_no_extra_and_word2vec_names_its_own(command):
    done = command("run", ROOT / "examples", "--format", "json")
    assert done.returncode == 0, done.stderr
    assert "outperforms" in {row["name"] for row in json.loads(done.stdout)}
    refused = command("discover", "--representation", "word2vec")
    assert refused.returncode == 1
    assert "make word2vec" in refused.stderr
