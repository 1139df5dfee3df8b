PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test setup bench

run: setup  ## Open the dashboard
	$(BIN)/solara run server.py --production --no-check-version

test: setup  ## Lint, type-check and test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile

bench: setup  ## Time each feature beside its baseline
	$(BIN)/python -m benchmarks

setup: .venv/installed  ## Make .venv and install into it

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --editable '.[dev]'
	touch $@
