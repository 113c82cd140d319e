#!/usr/bin/env bash
# Install gensim into .venv. Its one build for Python 3.14 is conda-forge's, and its source on PyPI does not compile there.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

pip() { .venv/bin/python -m pip --quiet "$@"; }

if .venv/bin/python -c 'import gensim' 2>/dev/null; then exit; fi
if pip install --only-binary gensim --editable ".[word2vec]" 2>/dev/null; then exit; fi
version=$(.venv/bin/python -c 'import sysconfig; print(sysconfig.get_config_var("py_version_nodot"))')
if ! have micromamba || ! conda_into_venv gensim "gensim=*=py$version*"; then
    echo "gensim could not be installed. It needs micromamba, and a .venv made with Python $(cat .python-version)." >&2
    exit 1
fi
pip install --editable ".[word2vec]"
