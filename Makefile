# Each target does its own set-up. REPO=path makes `site` and `serve` report on another repository.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
LOWEST = $(VENV)/lowest
PEERS = $(CURDIR)/.tools/peers
RESULTS = test-results/junit.xml
PYTEST = $(BIN)/python -m pytest -q -n auto --dist loadfile --junitxml=$(RESULTS)

.PHONY: site serve test test-lowest lint bench reference

site: $(VENV)/.run $(if $(REPO),,$(RESULTS))
	$(BIN)/tallymark build --repo "$(or $(REPO),.)"
	@echo 'From here, that is: make serve$(if $(REPO), REPO="$(REPO)")'

serve: $(VENV)/.run $(if $(REPO),,$(RESULTS))
	$(BIN)/tallymark serve --repo "$(or $(REPO),.)"

test: $(VENV)/.test
	$(PYTEST)

# The quick tests, with each dependency at the lowest version that pyproject.toml allows.
test-lowest: $(VENV)/.test
	$(BIN)/uv venv -q --clear -p $(BIN)/python $(LOWEST)
	$(BIN)/uv pip compile -q --no-deps --resolution lowest-direct pyproject.toml >$(LOWEST)/pins
	$(BIN)/uv pip install -q -p $(LOWEST) --compile-bytecode -c $(LOWEST)/pins -e '.[test]'
	$(LOWEST)/bin/python -m pytest -q -n auto --dist loadfile -m 'not slow'

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.run $(PEERS)/bin/onefetch
	PATH="$$PATH:$(PEERS)/bin" $(BIN)/python -m benchmarks.speed $(ROWS)

$(PEERS)/bin/onefetch:
	micromamba create -y -q -p $(PEERS) -c conda-forge onefetch

reference: $(VENV)/.test
	$(BIN)/python tests/manual/reference.py

# A test that fails is evidence too, so it does not stop the site.
$(RESULTS): | $(VENV)/.test
	@echo 'Running our quick tests once, so that the site has results to reckon: about three minutes.'
	@echo 'For a site of another repository, with no wait: make site REPO=path'
	-$(PYTEST) --quick -rN

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python
	@echo 'Installing Tallymark and what it needs in $(VENV).'
	$(BIN)/python -m pip install -q -e .
	@touch $@

$(VENV)/.test $(VENV)/.lint $(VENV)/.neighbours: $(VENV)/.%: $(VENV)/.run
	$(BIN)/python -m pip install -q -e '.[$*]'
	@touch $@
