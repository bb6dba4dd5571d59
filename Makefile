PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN := .venv/bin
# Together, more than there are cores, because tests wait for real servers and clocks.
WORKERS ?= 3
POSTGRESQL_WORKERS ?= 2
PYTEST := $(BIN)/python -m pytest -q --dist=loadgroup --no-loadscope-reorder
PORT ?= 8000
HANDS ?= 5000
TOURNAMENTS ?= 1000
SHOWDOWNS ?= 100000
SEED ?= $(shell date +%s)

.PHONY: run test test-sqlite test-postgresql lint simulate simulate-tournaments compare-omaha dev

run: .venv/installed
	$(BIN)/floorman serve --demo --port $(PORT)

# Where PYTHONDONTWRITEBYTECODE is set, each of the tests' processes would compile the source again.
test: dev
	@$(BIN)/python -m compileall -q $(dir $(wildcard */__init__.py))
	@$(MAKE) --no-print-directory --jobs=2 --keep-going test-sqlite test-postgresql

test-sqlite:
	$(PYTEST) -n $(WORKERS)

# Its output is printed at its end, so that the lines of the two runs do not mix.
test-postgresql:
	@if $(BIN)/python -m tests.support.services; then \
		output=$$(FLOORMAN_TEST_STACK=postgresql $(PYTEST) -n $(POSTGRESQL_WORKERS) -o cache_dir=.pytest_cache/postgresql 2>&1); status=$$?; \
		printf '\nOn PostgreSQL and Redis:\n%s\n' "$$output"; \
		exit $$status; \
	else \
		echo "Left out: the run on PostgreSQL and Redis, with the fault, Compose and Schemathesis tests that need them."; \
		echo "To include it on Debian or Ubuntu: sudo apt-get install postgresql redis-server"; \
		echo "On macOS: brew install postgresql redis"; \
		test -z "$$TEST_EVERYTHING"; \
	fi

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

simulate: dev
	SIMULATION_SEED=$(SEED) SIMULATION_HANDS=$(HANDS) $(BIN)/pytest -v tests/tables/test_simulation.py

simulate-tournaments: dev
	SIMULATION_SEED=$(SEED) SIMULATION_TOURNAMENTS=$(TOURNAMENTS) $(BIN)/pytest -qs tests/tournaments/test_simulation.py

compare-omaha: dev
	OMAHA_SHOWDOWNS=$(SHOWDOWNS) OMAHA_HANDS=$(HANDS) $(BIN)/pytest -v tests/hands/engine -k 'omaha and pokerkit'

dev: .venv/installed-dev

.venv/installed: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Floorman needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-deps -r requirements.txt -e .
	@touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/pip install --quiet -r requirements-dev.txt
	@touch $@
