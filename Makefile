PYTHON ?= python3
BIN := .venv/bin
COMMAND := records

.PHONY: demo test test-quick case lint

demo: .venv/installed
	$(BIN)/unstencil records examples/shop.html --format table
	$(BIN)/unstencil records examples/forum.html --format table
	mkdir -p demo
	$(BIN)/unstencil records examples/shop.html -o demo/shop.xlsx
	$(BIN)/unstencil content examples/article.html
	$(BIN)/unstencil fields examples/shoes --format table
	$(BIN)/unstencil report examples/shoes -o demo/report.html

test: .venv/installed-dev
	$(BIN)/pytest

test-quick: .venv/installed-dev
	$(BIN)/pytest -m "not slow"

# See tests/regressions/README.md.
case: .venv/installed-dev
	$(BIN)/python tests/regression.py "$(NAME)" "$(PAGE)" $(COMMAND)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e '.[dev]'
	touch $@ .venv/installed
