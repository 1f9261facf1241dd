# The linters.
#   make lint                          runs them all
#   make lint-tidy FILES=src/engine    runs clang-tidy on the files under a path

CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
SHELLCHECK ?= shellcheck
# The static analyser's steps in each function. Its own default, 225000, takes three times as long.
ANALYZER_STEPS ?= 75000

FILES ?= src tests examples
C_FILES := $(sort $(shell find $(wildcard include src tests examples) -name '*.[ch]' \
                               -not -path '*/node_modules/*'))
SHELL_FILES = $(shell grep -rlE '^\#!.*(/| )(ba)?sh$$' --exclude-dir=node_modules \
                           $(wildcard dev .ci docker examples packaging src tests))
TIDY_SOURCES := $(filter $(addsuffix %,$(FILES)),$(filter %.c,$(C_FILES)))
ifneq ($(WITH_POSTGRESQL),yes)
TIDY_SOURCES := $(filter-out src/store/postgres/% src/sql/postgres% tests/postgres/%,$(TIDY_SOURCES))
endif
TIDY_RUNS = $(addprefix tidy/,$(TIDY_SOURCES))

.PHONY: lint lint-format lint-tidy lint-shell lint-includes lint-library lint-web format \
        $(TIDY_RUNS)
lint: lint-format lint-shell lint-includes lint-library lint-web lint-tidy

format:
	@$(CLANG_FORMAT) -i $(C_FILES)

lint-format:
	@$(CLANG_FORMAT) --dry-run --Werror $(C_FILES)

lint-tidy: $(TIDY_RUNS)

# Compiling a file first makes whatever it includes that is generated. The compiler's count of
# warnings, nearly all in system headers, goes when carets are off; clang-tidy still prints its own.
$(filter tidy/src/%,$(TIDY_RUNS)): tidy/%.c: $(BUILD)/%.o
$(TIDY_RUNS): tidy/%:
	@echo $(CLANG_TIDY) $*
	@$(CLANG_TIDY) --quiet $* -- -std=c11 -fno-caret-diagnostics $(ALL_CPPFLAGS) -Itests \
	    -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_STEPS)

lint-shell:
	$(SHELLCHECK) --external-sources $(SHELL_FILES)

lint-includes:
	tests/lint/includes.sh

lint-library: $(LIBRARY)
	tests/lint/library.sh $(LIBRARY)
