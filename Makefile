PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test test-slow lint benchmark

demo: .venv/installed
	$(BIN)/nearmark demo

test: .venv/installed-test
	$(BIN)/pytest

test-slow: .venv/installed-test
	$(BIN)/pytest -m slow --dist load

lint: .venv/installed-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

benchmark: .venv/installed-test .venv/installed-benchmark
	$(BIN)/python benchmarks/peers.py distances knn choosing-k representation svm
	$(BIN)/python benchmarks/stock.py
	$(BIN)/python benchmarks/scale.py
	$(BIN)/python benchmarks/students.py

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[$*]'
	touch $@
