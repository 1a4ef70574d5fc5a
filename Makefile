# A Rust that scripts/setup had to install comes first on the path.
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/patchwalk
export PATH := $(CACHE)/rust/bin:$(PATH):$(CACHE)/nextest/bin
# A test often waits for its applications, so one more than there are cores keeps them busy.
export NEXTEST_TEST_THREADS ?= $(shell echo $$(($$(nproc) + 1)))

.PHONY: deb demo test slow fuzz bench evaluate results lint generated
.NOTPARALLEL:

# The demo's patch has faults, so exit code 1 is the one that means all is well.
demo:
	scripts/setup run
	cargo build --locked
	cargo run --locked --quiet -- demo; test $$? -eq 1

test:
	scripts/setup test
	scripts/build-agent --check
	scripts/build-viewer --check
	$(MAKE) lint
	cargo test --locked --doc
	cargo nextest run --locked

# The tests that need a real Slurm (and so root) or Playwright, and the three ways to install.
slow:
	scripts/setup test
	scripts/setup slow
	cargo nextest run --locked --run-ignored only
	scripts/try-installs

fuzz:
	scripts/setup run
	scripts/fuzz

deb:
	scripts/setup run
	scripts/build-deb

# PARTS chooses among those of tests/bench/speed/main.rs, and leaves out the report and the snapshots.
bench:
	scripts/setup bench
	$(if $(PARTS),,cargo bench --locked --bench report --bench snapshots)
	cargo bench --locked --bench speed -- $(PARTS)

# PARTS is as tests/evaluate/main.rs says.
evaluate:
	scripts/setup evaluate
	cargo bench --locked --bench evaluate -- $(PARTS)

# It installs applications, so it is for a machine that can be thrown away.
results:
	scripts/setup bench
	scripts/setup evaluate
	scripts/results.py

lint:
	cargo fmt --all --check
	cargo clippy --locked --all-targets -- -D warnings
	scripts/build-viewer --clippy
	scripts/build-agent target/linted-agent.jar
	javac -Xlint:all -Werror -cp /usr/share/java/asm-all.jar -d target/linted-mutator tests/evaluate/mutators/*.java tests/bench/speed/scale/*.java
	scripts/lint-www
	$(CACHE)/ruff-0.14.0/bin/ruff check --no-cache tests runner/src scripts
	PYTHONPATH=$(CACHE)/mypy-1.18.2 /usr/bin/python3 -m mypy --strict --cache-dir target/mypy runner/src/reach/sitecustomize.py scripts/results.py
	$(CACHE)/actionlint/bin/actionlint docs/recipes/github.yml
	shellcheck .ci/run $(filter-out %.py,$(wildcard scripts/*)) tests/slurm $$(find runner -name '*.sh')

# The built files that are kept in git: two so that installing needs only cargo, and a schema for editors.
generated:
	scripts/build-agent
	scripts/build-viewer
	cargo run --locked --quiet -- config-schema > docs/schemas/config.json
