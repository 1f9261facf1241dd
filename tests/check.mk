# The C tests. Each NAME_test.c defines test_suite() and becomes a program of its own.
#   make check                              runs them all
#   make check TESTS=tests/unit/engine      runs those under a path

TESTS ?= tests
TEST_SOURCES := $(sort $(wildcard tests/*/*_test.c tests/*/*/*_test.c))
ifneq ($(WITH_POSTGRESQL),yes)
TEST_SOURCES := $(filter-out tests/postgres/%,$(TEST_SOURCES))
endif
TEST_PROGRAMS = $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
TEST_RUNS = $(patsubst %.c,run/%,$(filter $(addsuffix %,$(TESTS)),$(TEST_SOURCES)))
TEST_SUPPORT = $(BUILD)/libtestsupport.a
TEST_PACKAGES = check

$(BUILD)/tests/%.o: ALL_CPPFLAGS += -Itests $(shell $(PKG_CONFIG) --cflags $(TEST_PACKAGES))

$(TEST_SUPPORT): $(call objects,$(wildcard tests/support/*.c))
	$(RM) $@
	$(AR) qcs $@ $^

$(TEST_PROGRAMS): $(BUILD)/%: $(BUILD)/%.o $(TEST_SUPPORT) $(SERVER) $(LIBRARY)
	$(LINK) $(shell $(PKG_CONFIG) --libs $(TEST_PACKAGES))

.PHONY: check $(TEST_RUNS)
check: $(TEST_RUNS)

$(TEST_RUNS): run/%: $(BUILD)/%
	MINESWEEPERD=$(abspath $(DAEMON)) $<
$(filter-out run/tests/unit/%,$(TEST_RUNS)): $(DAEMON)
