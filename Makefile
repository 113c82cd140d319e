# The Python that gensim has a build for, if the machine has it. All but word2vec runs on later ones too.
PYTHON ?= $(shell command -v python$$(cat .python-version) || echo python3)
BIN := .venv/bin

.PHONY: demo install word2vec test

# The examples are invented, so they get a corpus of their own.
demo: install
ifdef PAPERS
	$(BIN)/relstore run -- "$$PAPERS"
else
	$(BIN)/relstore run examples --corpus examples
endif

install: .venv/installed
	@scripts/install-postgresql.sh

word2vec: .venv/installed
	@scripts/install-gensim.sh

test: install word2vec .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest --numprocesses 2 --dist loadfile

.venv/installed: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-for-tests: .venv/installed scripts/install-test-tools.sh
	$(BIN)/python -m pip install --quiet --editable ".[dev,torch,spacy]"
	scripts/install-test-tools.sh
	touch $@
