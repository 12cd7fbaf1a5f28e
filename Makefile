PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

# The public EGN games are not ours to ship. Their tests are skipped without them.
ifneq ($(wildcard ../shared/egn),)
export EUCHRE_EGN_CORPUS ?= $(abspath ../shared/egn)
endif

.PHONY: run test bench results notebooks

run: .venv/has-runtime
	$(BIN)/euchre-sim run --strategy aggressive --against standard --hands 5M

test: .venv/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2

bench: .venv/has-dev
	$(BIN)/python -m benchmarks

results: .venv/has-runtime
	$(BIN)/python -m results.study

notebooks: .venv/has-notebooks
	$(BIN)/jupyter lab notebooks

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/has-runtime: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	@echo "Installing euchre-sim into .venv"
	@$(INSTALL) .
	@touch $@

.venv/has-%: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	@echo "Installing euchre-sim[$*] into .venv"
	@$(INSTALL) ".[$*]"
	@touch $@
