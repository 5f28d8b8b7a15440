PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test lint format docs clean

run: .venv/run.done
	@mkdir -p build
	$(BIN)/takeback demo --store build/demo.db

# Without a nats-server, the tests that need one skip, or fail if CI=true.
test: .venv/test.done
	-tests/get_nats_server.sh
	$(BIN)/python -m pytest

# mypy and import-linter do not follow the package mapping, so they get a tree of links.
lint: .venv/lint.done
	$(BIN)/ruff check . --output-format concise
	$(BIN)/ruff format --check .
	rm -rf build/tree && mkdir -p build/tree/takeback
	cd build/tree/takeback && ln -s ../../../takeback/*.py ../../../core ../../../projections \
		../../../adapters ../../../examples .
	cd build/tree && ../../$(BIN)/mypy --strict --cache-dir ../../.mypy_cache -p takeback
	cd build/tree && ../../$(BIN)/lint-imports ../../pyproject.toml --no-cache --no-logo

format: .venv/lint.done
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

docs: .venv/run.done
	$(BIN)/python docs/generate.py

clean:
	rm -rf .venv build *.egg-info

.venv/run.done: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Takeback needs Python 3.11 or later; try: make PYTHON=python3.11")'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(PIP) -e .
	@touch $@

.venv/%.done: .venv/run.done
	$(PIP) -e '.[$*]'
	@touch $@
