#!/usr/bin/env bash
# Install the programs and data that the tests use besides Python packages. A test skips, and says so, without its tool.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

wanted=()
[ -f "${WNSEARCHDIR:-/usr/share/wordnet}/index.noun" ] || wanted+=(wordnet-base)
have chromedriver || wanted+=(chromium chromium-driver)
have pdflatex || wanted+=(texlive-latex-base)
if [ ${#wanted[@]} -gt 0 ] && can_apt; then apt_install --no-install-recommends "${wanted[@]}"; fi

if have micromamba; then
    # Under root the servers run as another account, which may be unable to enter the checkout.
    if [ "$(id -u)" = 0 ]; then servers=/var/cache/relstore-tests; else servers=$PWD/.tools/servers; fi
    mkdir -p .tools
    for server in 14:postgresql=14 newest:postgresql; do
        name=postgresql-${server%%:*}
        [ -x "$servers/$name/bin/initdb" ] || conda_install "$servers/$name" "${server#*:}"
        [ -e ".tools/$name" ] || ln -sfn "$servers/$name" ".tools/$name"
    done
    [ -d .tools/containers ] || conda_install "$PWD"/.tools/containers docker-compose
fi

if ! .venv/bin/python -m pip show --quiet en_core_web_sm 2>/dev/null; then
    if have micromamba; then
        conda_into_venv en_core_web_sm spacy-model-en_core_web_sm
    else
        .venv/bin/python -m spacy download en_core_web_sm
    fi
fi
