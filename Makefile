# Each target makes the virtual environment that it needs, and rebuilds whatever has changed.

PYTHON ?= python3
# Passed on to `mjfast count` or to pytest: make test ARGS="-k shanten"
ARGS ?=
FUZZ_SECONDS ?= 60

CYTHON_SOURCES := $(shell find src mjfast tests -name '*.pyx' -o -name '*.pxd')
COMPILED_MODULES := $(patsubst src/%.pyx,mjfast.%,$(wildcard src/*.pyx))
# Folders are listed too, as their times change when a file is added or removed.
BUILD_INPUTS := pyproject.toml CMakeLists.txt mjfast/__init__.py \
	$(wildcard cmake/*.py mjfast/*.pxd mjfast/*.pyi) $(shell find src mjfast/include)

WITH_POLARS := $(if $(findstring free-threading,$(shell $(PYTHON) -VV)),,.venv/with-test-polars)

.PHONY: run test test-slow test-arm test-windows test-lowest lint docs bench sanitize fuzz clean

run: .venv/built
	@.venv/bin/mjfast count $(ARGS)

test: .venv/with-test $(WITH_POLARS)
	.venv/bin/python -m pytest $(ARGS)

test-slow: .venv/with-test $(WITH_POLARS)
	.venv/bin/python -m pytest -m slow $(ARGS)

test-arm: .venv/tools
	tests/arm/run.sh .venv/bin/python $(ARGS)

test-windows: .venv/tools
	tests/wine/run.sh .venv/bin/python $(ARGS)

# The lowest version that pyproject.toml allows of each dependency that it names.
test-lowest: .venv/tools
	.venv/bin/python -m pip install --quiet uv
	.venv/bin/uv venv --quiet --clear --seed --python $(PYTHON) build/lowest
	.venv/bin/uv pip install --quiet --python build/lowest --resolution lowest-direct \
		--editable ".[test,test-polars]"
	build/lowest/bin/python -m pytest $(ARGS)

# A name that the stubs lack is private to the kernels: mypy would refuse any use of it.
lint: .venv/with-lint
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	PATH=".venv/bin:$$PATH" cython-lint $(CYTHON_SOURCES)
	.venv/bin/mypy
	.venv/bin/lint-imports --no-logo
	.venv/bin/stubtest --ignore-missing-stub --mypy-config-file pyproject.toml $(COMPILED_MODULES)

docs: .venv/with-docs
	.venv/bin/sphinx-build --quiet --fail-on-warning --fresh-env docs build/docs

bench: .venv/with-bench
	.venv/bin/python -m pytest -o testpaths=bench $(ARGS)

# Python is not built with the sanitizers, so their runtime must be loaded first, and the C++ runtime
# with it for libraries that throw. Python does not free everything at exit, hence no leak check, and
# it allocates too often to keep a stack trace of each block.
SANITIZED = ASAN_OPTIONS=detect_leaks=0:malloc_context_size=0:allocator_may_return_null=1 \
	UBSAN_OPTIONS=print_stacktrace=1 PYTHONMALLOC=malloc .venv-sanitize/bin/python
GCC_RUNTIME = $(foreach name,libasan.so libubsan.so libstdc++.so.6,$(shell $(CC) -print-file-name=$(name)))

# With --capture=sys, the report of a fatal error still reaches the terminal.
sanitize: .venv-sanitize/with-test
	LD_PRELOAD="$(GCC_RUNTIME)" $(SANITIZED) -m pytest --capture=sys -m "not slow and not no_sanitizer" $(ARGS)

# The fuzzer cannot instrument an editable install, so it gets a plain copy, and -S hides the other.
fuzz: .venv-sanitize/with-fuzz
	$(call install,.venv-sanitize) --no-deps --upgrade --target build/fuzz/packages .
	packages=$$(echo .venv-sanitize/lib/python*/site-packages); \
	for fuzzer in tests/fuzz/fuzz_*.py; do \
		LD_PRELOAD=$$packages/asan_with_fuzzer.so PYTHONPATH=build/fuzz/packages:$$packages \
		$(SANITIZED) -S $$fuzzer $(FUZZ_SECONDS) || exit 1; \
	done

clean:
	rm -rf .venv .venv-sanitize build

# The build tools live in the environment, so that a rebuild can reuse the build folder.
BUILD_REQUIRES := $(shell sed -n 's/^requires = \[\(.*\)\]/\1/p' pyproject.toml | tr -d ,)
.venv_SETTINGS = cmake.define.MJFAST_STRICT=ON
.venv-sanitize_SETTINGS = cmake.define.MJFAST_SANITIZE=ON cmake.build-type=RelWithDebInfo
install = $1/bin/python -m pip install --quiet --no-build-isolation \
	$(addprefix --config-settings=,build-dir=$1/build $($1_SETTINGS))

.venv/tools .venv-sanitize/tools: pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet "pip>=23.1" $(BUILD_REQUIRES) cmake ninja
	@touch $@

.venv/built .venv-sanitize/built: %/built: %/tools $(BUILD_INPUTS)
	$(call install,$(@D)) --editable .
	@touch $@

# An extra is installed once, and a later change of sources only rebuilds.
.venv/with-%: pyproject.toml | .venv/built
	$(call install,$(@D)) --editable ".[$*]"
	@touch $@

.venv-sanitize/with-%: pyproject.toml | .venv-sanitize/built
	$(call install,$(@D)) --editable ".[$*]"
	@touch $@
