# The entry points. CMake and Ninja do the building; see README.md.
RELEASE := build/release
SANITIZE := build/sanitize
FUZZ_SECONDS ?= 120
PREFIX ?= /usr/local

# For `cross` and `package`: a name from toolchains/, such as aarch64-linux.
TARGET =

.PHONY: all install package cross demo test unit-test fuzz bench peers lint format clean

all: $(RELEASE)/build.ninja
	@ninja -C $(RELEASE)
	@grep -q '^HOOKGATE_ZIG' $(RELEASE)/CMakeCache.txt || \
	  echo "Built without zig, on the host's libc: the hooks work, but start several times slower."

install: all
	cmake --install $(RELEASE) --prefix "$(if $(filter ~%,$(firstword $(PREFIX))),$(HOME)$(PREFIX:~%=%),$(PREFIX))"

package: $(if $(TARGET),cross,all)
	@scripts/package.sh build/$(or $(TARGET),release) $(or $(TARGET),$(shell uname -m)-linux) build/packages

cross: all
	@test -f toolchains/$(TARGET).cmake || { echo "Set TARGET to a name from toolchains/."; exit 2; }
	@test -f build/$(TARGET)/build.ninja || scripts/configure-release.sh $(TARGET)
	@ninja -C build/$(TARGET) $(GOALS)

demo: all
	@scripts/demo.sh build/bin

test: all unit-test
	@scripts/install-npm.sh harnesses
	@$(MAKE) --no-print-directory cross TARGET=aarch64-linux GOALS="release_gate release_mock" || \
	  echo "The hooks for aarch64 are not built, so their tests are skipped."
	python3 -B tests/run.py

unit-test: $(SANITIZE)/build.ninja
	@ninja -C $(SANITIZE)
	$(SANITIZE)/tests/unit_tests --gtest_brief=1
	fuzz/run.sh $(SANITIZE)/fuzz brief

fuzz: $(SANITIZE)/build.ninja
	@ninja -C $(SANITIZE) fuzzer
	fuzz/run.sh $(SANITIZE)/fuzz $(FUZZ_SECONDS)

bench: all
	@ninja -C $(RELEASE) floor spawn stages
	python3 -B bench/run.py $(BENCH_FLAGS)

peers:
	bench/install-peers.sh build/peers

lint: $(SANITIZE)/build.ninja
	@scripts/install-tools.sh lint
	@scripts/install-npm.sh lint
	@ninja -C $(SANITIZE) build.ninja
	scripts/lint.sh

format:
	git ls-files -z '*.cc' '*.h' | xargs -0 clang-format -i

clean:
	rm -rf build/bin $(RELEASE) $(SANITIZE)

$(RELEASE)/build.ninja:
	@scripts/install-tools.sh build
	@scripts/configure-release.sh

$(SANITIZE)/build.ninja:
	@scripts/install-tools.sh build
	@scripts/install-tools.sh test
	cmake --preset sanitize
