# Each target does its own set-up in .venv. It needs only Python 3.11 or later, make and a C++20 compiler.
PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := build/node/node_modules/.bin
NATIVE := $(shell find native -name '*.[ch]pp')
TIDIED := $(filter-out $(shell cat .clang-tidy-exempt),$(NATIVE))
TIDY_FLAGS = -std=c++20 -Inative \
  -isystem "$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')" \
  -isystem "$$($(BIN)/python -m nanobind --include_dir)"

.PHONY: demo test lint bench docs engine gallery sanitize races platforms

demo: .venv/jounce
	$(BIN)/jounce drop "Hello" -o hello.gif

# Many tests start a process, each of which would compile the package where bytecode is not written.
test: .venv/jounce .venv/group-test
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest -n auto --dist loadfile

lint: .venv/jounce .venv/group-test .venv/group-lint build/node/tools benchmarks/node/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python tools/import_cycles.py jounce
	$(NODE_BIN)/biome check --error-on-warnings
	$(NODE_BIN)/tsc
	$(NODE_BIN)/tsc --project benchmarks/node
	@$(BIN)/clang-format --dry-run --Werror $(NATIVE)
	@$(BIN)/clang-tidy --quiet $(TIDIED) -- $(TIDY_FLAGS)

bench: .venv/jounce .venv/group-bench benchmarks/node/node_modules
	$(BIN)/python -m benchmarks $(ARGS)

docs: .venv/jounce .venv/group-docs
	$(BIN)/mkdocs build --strict

engine: .venv/group-engine build/node/tools
	$(BIN)/python tools/build_engine.py $(ARGS)

gallery: .venv/jounce .venv/group-test
	$(BIN)/python tools/gallery.py

sanitize: .venv/jounce .venv/group-test
	$(BIN)/python tools/sanitize.py address,undefined -m pytest -q -s tests/scene/test_random_calls.py \
	  tests/physics/test_districts.py

races: .venv/jounce
	$(BIN)/python tools/sanitize.py thread tests/busy_scene.py 4

platforms: .venv/group-platforms
	$(BIN)/python tools/check_platforms.py $(ARGS)

.venv/pip:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q "pip>=25.1" "scikit-build-core>=0.11" "nanobind>=3.1" cmake ninja
	touch $@

# An editable install. It is not isolated, so that the build folder stays valid and a rebuild is quick.
.venv/jounce: .venv/pip pyproject.toml CMakeLists.txt $(NATIVE)
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python -m pip install -q --no-build-isolation -e .
	touch $@

# For the scripts. Only `make lint`, `make engine` and `make bench` need npm.
build/node/tools: Makefile
	npm install --silent --prefix build/node --no-package-lock --no-audit --no-fund --save-exact \
	  @biomejs/biome@2.6.11 typescript@7.1.2 binaryen@132.0.0
	touch $@

benchmarks/node/node_modules: benchmarks/node/package.json
	npm install --silent --prefix benchmarks/node --no-package-lock --no-audit --no-fund
	touch $@

.venv/group-%: .venv/pip pyproject.toml
	$(BIN)/python -m pip install -q --group $*
	touch $@
