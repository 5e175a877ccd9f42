# Needs only Rust and Python 3.10 or later. Everything else goes into $(VENV).

PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
PIP := $(BIN)/python -m pip install --quiet
export PYO3_PYTHON := $(BIN)/python
# What the checks run on: "develop" is quick to rebuild, and "install" is what users get.
BUILD ?= develop
WORKERS ?= --numprocesses auto --maxprocesses 8 --dist worksteal
# The tests start hundreds of interpreters, and each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test browser notebooks lint bench installs pythons cross fuzz install develop wasm site site-test windows

demo: install
	$(BIN)/sudoku-dlx solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79

# The whole workspace has the same features as the module's build, so no crate is compiled twice.
test: $(BUILD) $(VENV)/.dev
	cargo test --locked --workspace
	$(BIN)/python -m pytest $(WORKERS)

# Needs Chromium on PATH, or named in SUDOKU_DLX_CHROMIUM.
browser: $(BUILD) $(VENV)/.browser
	$(BIN)/python -m pytest tests/browser

notebooks: install $(VENV)/.dev
	$(BIN)/python .ci/notebooks.py examples/*.ipynb

lint: $(BUILD) $(VENV)/.dev
	for crate in . benches/peer fuzz; do \
		cargo fmt --check --all --manifest-path $$crate/Cargo.toml && \
		cargo clippy --locked --workspace --all-targets --manifest-path $$crate/Cargo.toml \
			-- -D warnings || exit; \
	done
	rustfmt --check --edition 2024 crates/sudoku/src/clues/kinds/*.rs
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest sudoku_dlx._native

# Only the peer is built for this CPU. Ours is the ordinary build. docs/performance.md has the options.
bench: install $(VENV)/.dev $(VENV)/.bench $(BASELINE:%=target/baseline/%)
	RUSTFLAGS="-C target-cpu=native" cargo build --locked --release --manifest-path benches/peer/Cargo.toml
	SUDOKU_DLX_BASELINE=$(BASELINE:%=target/baseline/%) $(BIN)/python benches/run.py $(SECTIONS)

# The package as it was at a commit, for make bench BASELINE=<commit>.
target/baseline/%: | $(VENV)/.created
	$(PIP) --target $@ "git+file://$(CURDIR)@$*"

# Each of these scripts says at its top what it does and needs.
installs: $(VENV)/.dev
	.ci/installs $(BIN) $(FORMS)

pythons:
	.ci/pythons $(VERSIONS)

cross:
	.ci/cross

wasm: $(VENV)/.dev
	.ci/platforms/wasm $(TESTS)

windows: $(VENV)/.dev
	.ci/platforms/windows $(TESTS)

site: $(VENV)/.dev $(VENV)/.site
	.ci/platforms/wasm --build
	$(BIN)/python .ci/build_site.py $(SITE_FLAGS)

site-test: SITE_FLAGS = --offline
site-test: site $(BUILD) $(VENV)/.browser
	SUDOKU_DLX_SITE=target/site $(BIN)/python -m pytest tests/browser/test_site.py

# Needs cargo-fuzz and a nightly toolchain. The reader has no unsafe code, so no sanitizer is used.
fuzz:
	mkdir -p fuzz/corpus/reader
	cargo +nightly fuzz run --sanitizer none --release --debug-assertions reader \
		fuzz/corpus/reader tests/python/fixtures tests/python/exports tests/python/misread -- -max_total_time=600 -max_len=4096 -timeout=5

install: $(VENV)/.created
	$(PIP) --force-reinstall .

develop: $(VENV)/.dev
	VIRTUAL_ENV=$(abspath $(VENV)) $(BIN)/maturin develop

$(VENV)/.created:
	$(PYTHON) -m venv $(VENV)
	touch $@

# Dependency groups need pip 25.1.
$(VENV)/.dev $(VENV)/.bench $(VENV)/.browser $(VENV)/.site: $(VENV)/.%: pyproject.toml $(VENV)/.created
	$(PIP) "pip>=25.1"
	$(PIP) --group $*
	touch $@
