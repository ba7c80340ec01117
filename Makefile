# Every target does its own set-up, and repeats it only when its inputs change.
PYTHON ?= python3
BIN := .venv/bin
PYTHON_READY := .venv/test.stamp
NODE_READY := node_modules/.stamp
WEB_READY := server/gamenight/static/index.html
# Many container images set this, and then every process that a test starts compiles the server.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run dev quick test lint lint-python lint-web format generate constraints lowest screenshots

# Pass flags as in: make run ARGS="--host 0.0.0.0"
run:
	$(PYTHON) run.py serve $(ARGS)

# The same, but an edit restarts the server or reloads the page. Open the address that Vite prints.
dev: $(PYTHON_READY) $(WEB_READY)
	@exec $(BIN)/python scripts/dev.py $(ARGS)

quick: $(PYTHON_READY)
	$(BIN)/pytest -n auto --dist worksteal --ignore tests/browser -m 'not (browser or redis or slow)' $(ARGS)

test:
	$(PYTHON) run.py test $(ARGS)

lint: lint-python lint-web

lint-python: $(PYTHON_READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-web: $(NODE_READY)
	node_modules/.bin/biome ci --colors=off --error-on-warnings
	node_modules/.bin/stylelint 'web/src/**/*.css'
	node_modules/.bin/tsc -p web
	node_modules/.bin/tsc -p clients/js
	node web/locales/check.js

format: $(PYTHON_READY) $(NODE_READY)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	node_modules/.bin/biome check --write

# The TypeScript event maps and the docs' event tables.
generate: $(PYTHON_READY)
	$(BIN)/python -m gamenight.schema.files

screenshots: $(PYTHON_READY) $(WEB_READY)
	$(BIN)/python -m docs.screenshots

# Pins the newest versions that pyproject.toml allows. Run it on Python 3.11, whose newest NumPy
# has no wheels for 3.15.
constraints:
	$(PYTHON) -m venv --clear .venv/pins
	.venv/pins/bin/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	.venv/pins/bin/pip freeze --exclude-editable \
		| sed -E 's/^numpy==.*/&; python_version < "3.15"/' > constraints.txt
	rm -r .venv/pins

# The tests on the lowest versions that pyproject.toml allows. pip cannot choose those.
# The GitHub Action's test needs the pinned ones.
LOWEST := .venv/lowest
lowest: $(NODE_READY)
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/pip install --quiet --disable-pip-version-check uv
	$(LOWEST)/bin/uv pip compile --quiet --python $(LOWEST) --resolution lowest-direct \
		--extra learn --extra redis --output-file $(LOWEST)/pins.txt pyproject.toml
	$(LOWEST)/bin/uv pip install --quiet --python $(LOWEST) --compile-bytecode \
		--constraint $(LOWEST)/pins.txt --editable '.[dev]'
	$(LOWEST)/bin/pytest -n auto --dist worksteal --ignore tests/browser -m 'not browser' \
		--ignore tests/check/test_action.py $(ARGS)

# Not on every edit under web/, as run.py would: lint has to work while the app does not build.
$(PYTHON_READY) $(NODE_READY): pyproject.toml constraints.txt package.json package-lock.json
	$(PYTHON) run.py setup
	@touch -c $@

$(WEB_READY): $(NODE_READY) clients/js/changes.js $(shell find web -type f -not -name '*.py*')
	npm run --silent build -- --logLevel warn
