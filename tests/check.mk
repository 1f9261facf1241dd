# The C tests. Each NAME_test.c defines test_suite() and becomes a program of its own.
#   make check                              runs them all
#   make check TESTS=tests/unit/engine      runs those under a path
# Those in SEPARATE_TESTS need other programs, outside data or more time, so they have targets of
# their own, and run here only where TESTS names them.

TESTS ?= tests
TEST_SOURCES := $(sort $(wildcard tests/*/*_test.c tests/*/*/*_test.c))
ifneq ($(WITH_POSTGRESQL),yes)
TEST_SOURCES := $(filter-out tests/postgres/%,$(TEST_SOURCES))
endif
TEST_PROGRAMS = $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
SEPARATE_TESTS = tests/cases tests/deploy tests/examples tests/postgres tests/soak
LEFT_OUT_TESTS = $(foreach folder,$(SEPARATE_TESTS), \
                           $(if $(filter $(folder)%,$(TESTS)),,$(folder)/%))
CHOSEN_TESTS = $(basename $(filter-out $(LEFT_OUT_TESTS), \
                                       $(filter $(addsuffix %,$(TESTS)),$(TEST_SOURCES))))
TALLIES = $(CHOSEN_TESTS:%=$(BUILD)/%.tally)
TEST_SUPPORT = $(BUILD)/libtestsupport.a
TEST_PACKAGES = check

$(BUILD)/tests/%.o: ALL_CPPFLAGS += -Itests $(shell $(PKG_CONFIG) --cflags $(TEST_PACKAGES))

$(TEST_SUPPORT): $(call objects,$(wildcard tests/support/*.c))
	$(RM) $@
	$(AR) qcs $@ $^

$(TEST_PROGRAMS): $(BUILD)/%: $(BUILD)/%.o $(TEST_SUPPORT) $(SERVER) $(LIBRARY)
	$(LINK) $(shell $(PKG_CONFIG) --libs $(TEST_PACKAGES))

# Tests find these beside the daemon.
PRELOADS = $(patsubst tests/preload/%.c,$(BUILD)/%.so,$(wildcard tests/preload/*.c))
$(TEST_SUPPORT): | $(PRELOADS)
$(BUILD)/%.so: tests/preload/%.c $(BUILD)/flags
	$(CC) -Iinclude $(DEFINES) -std=c11 $(WARNINGS) -fPIC -shared -o $@ $<

# The tests spend half of their time waiting, so four run at once unless -j says otherwise.
.PHONY: check check-tallies $(TALLIES)
check:
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j4 --output-sync=target) \
	    check-tallies

check-tallies: $(TALLIES)
	@awk '/^FAILED/ { print; broken = 1; next } { passed += $$1; failed += $$2 } \
	      END { print NR ? passed + 0 " passed, " failed + 0 " failed" : "TESTS names no test"; \
	            exit broken || !passed }' \
	    /dev/null $^

# A program writes its counts and its failures to its tally. If it fails, the rest still go on.
$(TALLIES): %.tally: %
	@$(RM) $@
	@MINESWEEPERD=$(abspath $(DAEMON)) MINESWEEPER_TEST_TALLY=$(abspath $@) $< || echo FAILED: $< >>$@
$(filter-out $(BUILD)/tests/unit/%,$(TALLIES)): $(DAEMON)
