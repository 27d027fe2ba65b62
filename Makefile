# Everything installs into .venv. uv is taken from the PATH, or else installed into .uv.
PYTHON ?= python3
UV := $(or $(shell command -v uv 2>/dev/null),.uv/bin/uv)
BIN := .venv/bin

.PHONY: demo install test sweep lint bench pictures messages site test-site sanitize fuzz packages clean

demo: install
	$(BIN)/carom --version
	$(BIN)/carom solve examples/slide.txt examples/pivot.json examples/no_route.txt

install: $(UV)
	$(UV) sync --locked --quiet --compile-bytecode
	@$(BIN)/python -m compileall -q src

test: install
	$(BIN)/python tests/browser.py
	$(BIN)/pytest -q -n auto --dist worksteal
	CAROM_UNCOMPILED=1 $(BIN)/pytest -q -n auto --dist worksteal -m kernel

sweep:
	CAROM_SWEEP=1 $(MAKE) test

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
	$(BIN)/python checks/import_cycles.py

bench: install
	$(BIN)/python benchmarks/run.py $(ARGS)

pictures: install
	$(BIN)/python tests/browser.py
	$(BIN)/python docs/images/redraw.py

messages: install
	$(BIN)/python tests/messages.py

site: install
	$(BIN)/python site/build.py

test-site: site
	$(BIN)/python tests/browser.py
	CAROM_SITE=dist/site $(BIN)/pytest -q -n auto tests/test_app*.py
	CAROM_SITE=dist/site CAROM_OFFLINE=1 $(BIN)/pytest -q -n auto tests/test_app*.py
	node site/test_kernels.mjs $(BIN)/../lib/python*/site-packages

# These three take minutes. docs/architecture.md says what each checks.
sanitize: install
	$(BIN)/python checks/sanitize.py

fuzz: install
	$(BIN)/python tests/fuzzing.py $(ARGS)

packages: install
	$(BIN)/python checks/packages.py $(UV) $(ARGS)

clean:
	rm -rf .venv .uv build dist src/*.egg-info src/carom/search/kernels/*.so

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv
