# Each target wraps a command that also runs by itself: see README.md.
PYTHON ?= python3
BIN := .venv/bin

REQUIRED_VERSION := $(shell cat .python-version)
# The interpreter's minor version, and a checksum of its location and build.
INTERPRETER := $(shell $(PYTHON) -c 'import sys, zlib; print("%d.%d %x" % (*sys.version_info[:2], zlib.crc32(ascii([sys.base_prefix, sys.version]).encode())))' 2>/dev/null)
ifneq ($(firstword $(INTERPRETER)),$(REQUIRED_VERSION))
$(error Python $(REQUIRED_VERSION) is required: install it, or name it as in `make PYTHON=python$(REQUIRED_VERSION)`)
endif
ENVIRONMENT := .venv/installed-$(lastword $(INTERPRETER))
NODE_MODULES := node_modules/.package-lock.json

.PHONY: html update-numbers test lint serve browser pdf exam bench requirements clean

html: $(ENVIRONMENT)
	$(BIN)/jupyter-book build .

# Rewrites mismatched numbers in book/. Review its diff; no build or CI job runs it.
update-numbers: $(ENVIRONMENT)
	$(BIN)/python -m bookbuild.update_numbers

# TESTS=tests/unit runs one tier.
test: browser $(NODE_MODULES)
	npm test
	$(BIN)/python -m pytest --numprocesses=auto --dist=worksteal $(TESTS)

lint: $(ENVIRONMENT) $(NODE_MODULES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run lint
	npm run typecheck

serve: $(ENVIRONMENT)
	$(BIN)/python -m bookbuild.preview

# Installs Chromium unless one is on PATH or already installed.
browser: $(ENVIRONMENT)
	$(BIN)/python -c 'import bookbuild.export.chromium as c; c.check_chromium()' 2>/dev/null \
		|| $(BIN)/playwright install --with-deps chromium

pdf: browser
	BOOK_PDF=1 $(BIN)/jupyter-book build .

# EXAM=private/midterm.yml selects the exercises: see docs/teaching.md.
exam: browser
	$(BIN)/python -m bookbuild.export.exams "$$EXAM"

bench: browser
	$(BIN)/python benchmarks/builds.py
	$(BIN)/python benchmarks/commands.py
	$(BIN)/python benchmarks/functions.py
	$(BIN)/python benchmarks/runtime.py
	$(BIN)/python benchmarks/phone.py
	node benchmarks/search_latency.js

# Pins what the two pyproject.toml files ask for. UPGRADE=--upgrade moves to the newest releases.
requirements: $(ENVIRONMENT)
	$(BIN)/uv pip compile pyproject.toml src/pyproject.toml --all-extras --group dev \
		$(UPGRADE) --universal --python-version $(REQUIRED_VERSION) --only-binary :all: \
		--no-emit-package pip --no-annotate --quiet \
		--custom-compile-command "make requirements" --output-file requirements.txt
	printf -- '-e .\n-e ./src\n' >> requirements.txt

clean:
	rm -rf _build

# The target's name changes with the interpreter, so another interpreter's .venv is recreated.
$(ENVIRONMENT): requirements.txt
	test -f $@ || $(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --only-binary :all: -r requirements.txt
	touch $@

$(NODE_MODULES): package-lock.json
	npm ci
