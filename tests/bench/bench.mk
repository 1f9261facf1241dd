# The server's benchmarks, which docs/performance.md describes.
#   make bench                                           all of them, and the solver's
#   make bench-moves BENCH_ROUNDS=2 BENCH_SECONDS=0.5    one of them, briefly
#   make bench-moves BENCH_RUNS=5                        the median and range of five runs
#   make bench-baseline BASELINE=/path/to/minesweeperd   this build against another

BENCH_RUNS ?= 1
BENCH_ROUNDS ?= 8
BENCH_SECONDS ?= 1

BENCH_PARTS = baseline moves ranked memory scale records streams fairness accounts races postgres
BENCH_PROGRAMS = $(BENCH_PARTS:%=$(BUILD)/tests/bench/%_bench)
BENCH_SUPPORT = $(call objects,$(filter-out %_bench.c,$(wildcard tests/bench/*.c)))
FASTIFY_MODULES = tests/bench/fastify/node_modules

$(BENCH_PROGRAMS): %: %.o $(BENCH_SUPPORT) $(BUILD)/libtestsupport.a $(SERVER) $(LIBRARY)
	$(LINK) $(shell $(PKG_CONFIG) --libs $(TEST_PACKAGES))

$(FASTIFY_MODULES): tests/bench/fastify/package-lock.json
	cd $(@D) && npm ci --no-audit --no-fund
	touch $@

.PHONY: bench $(BENCH_PARTS:%=bench-%)
bench: $(filter-out bench-baseline,$(BENCH_PARTS:%=bench-%))

$(BENCH_PARTS:%=bench-%): bench-%: $(BUILD)/tests/bench/%_bench $(DAEMON)
	@MINESWEEPERD=$(abspath $(DAEMON)) BENCH_ROUNDS=$(BENCH_ROUNDS) \
	    BENCH_SECONDS=$(BENCH_SECONDS) BASELINE=$(abspath $(BASELINE)) \
	    tests/bench/repeat.py $(BENCH_RUNS) $(BENCH_WRAPPER) $<
bench-moves: | $(FASTIFY_MODULES)
bench-postgres bench-races: BENCH_WRAPPER = tests/support/with-postgres

.PHONY: bench-accounts-postgres
bench: bench-accounts-postgres
bench-accounts-postgres:
	@$(MAKE) --no-print-directory bench-accounts BENCH_WRAPPER=tests/support/with-postgres

# Benchmarks that ran at once would measure each other.
ifneq ($(filter bench bench-%,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
