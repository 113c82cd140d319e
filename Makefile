PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo install test

# The examples are invented, so they get a corpus of their own.
demo: install
ifdef PAPERS
	$(BIN)/relstore run -- "$$PAPERS"
else
	$(BIN)/relstore run examples --corpus examples
endif

install: .venv/installed
	@scripts/install-postgresql.sh

test: install .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest --numprocesses 2 --dist loadfile

.venv/installed: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-for-tests: .venv/installed scripts/install-test-tools.sh
	$(BIN)/python -m pip install --quiet torch==2.13.0 --editable ".[dev,torch,spacy]"
	scripts/install-test-tools.sh
	touch $@
