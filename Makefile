# Everything installs into .venv. uv is taken from the PATH, or else installed into .uv.
PYTHON ?= python3
UV := $(or $(shell command -v uv 2>/dev/null),.uv/bin/uv)
BIN := .venv/bin

.PHONY: demo install test lint bench clean

demo: install
	$(BIN)/carom --version
	$(BIN)/carom solve examples/slide.txt examples/pivot.json examples/no_route.txt

install: $(UV)
	$(UV) sync --locked --quiet
	@$(BIN)/python -m compileall -q src

test: install
	$(BIN)/pytest -q -n auto
	CAROM_UNCOMPILED=1 $(BIN)/pytest -q -n auto -m kernel

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict

bench: install
	$(BIN)/python benchmarks/run.py $(ARGS)

clean:
	rm -rf .venv .uv build dist src/*.egg-info src/carom/search/kernels/*.so

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv
