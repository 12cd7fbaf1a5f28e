PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
LOWEST := .venv/lowest
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
# The pinned versions have no wheels for a later Python, which takes the newest that do.
PINS = $(shell $(BIN)/python -c 'import sys; print("--constraint constraints.txt" * (sys.version_info < (3, 15)))')
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary --no-compile $(PINS) --editable
# Modules are compiled when first used, and only then: most never are, and the tests start many processes.
unexport PYTHONDONTWRITEBYTECODE

# The public EGN games are not ours to ship. Their tests are skipped without them.
ifneq ($(wildcard ../shared/egn),)
export EUCHRE_EGN_CORPUS ?= $(abspath ../shared/egn)
endif

.PHONY: run test test-lowest bench results notebooks notebook-outputs

run: .venv/has-runtime
	$(BIN)/euchre-sim run --strategy aggressive --against standard --hands 5M

test: .venv/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2

# The tests again, on the lowest version of each dependency that pyproject.toml allows. TESTS may name some of them.
test-lowest: .venv/has-python
	$(BIN)/python -m venv --clear $(LOWEST)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --editable .
	$(BIN)/uv pip install --quiet --python $(LOWEST) --editable ".[dev]"
	$(LOWEST)/$(notdir $(BIN))/pytest -n 2 $(TESTS)

bench: .venv/has-dev
	$(BIN)/python -m benchmarks

results: .venv/has-runtime
	$(BIN)/python -m results.study

notebooks: .venv/has-notebooks
	$(BIN)/jupyter lab notebooks

notebook-outputs: .venv/has-notebooks
	$(BIN)/python notebooks/rebuild.py

# A .venv that was left half made, or by too old a Python, is made again.
.venv/has-python:
	@$(BIN)/python $(NEW_ENOUGH) 2>/dev/null && $(BIN)/python -m pip --version >/dev/null 2>&1 || { \
	  $(PYTHON) $(NEW_ENOUGH) || { echo "This needs Python 3.11 or later. Name one: make PYTHON=python3.13" >&2; exit 1; }; \
	  $(PYTHON) -m venv --clear .venv; }
	@touch $@

.venv/has-runtime: pyproject.toml constraints.txt | .venv/has-python
	@echo "Installing euchre-sim into .venv"
	@$(INSTALL) .
	@touch $@

.venv/has-%: pyproject.toml constraints.txt | .venv/has-python
	@echo "Installing euchre-sim[$*] into .venv"
	@$(INSTALL) ".[$*]"
	@touch $@
