PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

.PHONY: run test lint bench animation offline

run: .venv/run.done
	$(BIN)/streamlit run app.py

test: .venv/dev.done
	$(BIN)/pytest $(ARGS)

lint: .venv/dev.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

bench: .venv/dev.done
	$(BIN)/pip install --quiet -e ".[bench]"
	$(BIN)/python -m benchmarks $(ARGS)

offline: .venv/offline.done
	$(BIN)/python -m logit_explorer.hosts.offline

animation: .venv/dev.done
	$(BIN)/python -m docs.make_animation

# Cleared, because an environment keeps the Python that first made it.
.venv/python.done: .python-version
	$(PYTHON) -m venv --clear .venv
	touch $@

.venv/run.done: .venv/python.done requirements.txt
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/offline.done: .venv/run.done pyproject.toml
	$(BIN)/pip install --quiet -e ".[offline]"
	touch $@

.venv/dev.done: .venv/run.done pyproject.toml package.json
	$(BIN)/pip install --quiet -e ".[dev]"
	command -v chromium || command -v chromium-browser || $(BIN)/playwright install chromium
	if command -v npm; then npm ci --silent; fi
	touch $@
