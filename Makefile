PYTHON ?= python3
BIN := .venv/bin
# PyTorch's CPU builds: the default one for Linux carries several GB of CUDA.
CPU_BUILDS := https://download.pytorch.org/whl/cpu
PIP_FIND_LINKS ?= $(CPU_BUILDS)/torch/ $(CPU_BUILDS)/torchvision/
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: run test test-firefox lint

run: .venv/runs
	$(BIN)/python -m streamlit run app.py $(ARGS)

test: lint
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal $(ARGS)

test-firefox: .venv/tests
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal --firefox \
		tests/browser/test_player.py tests/browser/test_export.py $(ARGS)

lint: .venv/tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/runs: requirements.txt constraints.txt
	$(PYTHON) -m venv .venv
	PIP_FIND_LINKS="$(PIP_FIND_LINKS)" $(INSTALL) torch
	$(INSTALL) --requirement requirements.txt
	touch $@

# torchvision only runs an exported script; without --no-deps it could replace the CPU torch.
.venv/tests: .venv/runs requirements-dev.txt
	$(INSTALL) --requirement requirements-dev.txt
	PIP_FIND_LINKS="$(PIP_FIND_LINKS)" $(INSTALL) --no-deps torchvision
	touch $@
