# The solver's benchmark, which docs/solver.md describes.
#   make bench-solver                       every figure, from 5,000 games
#   make bench-solver SOLVER_GAMES=200000   the published win rates
#   make bench-review CASES=folder          reviews, with the real games of make check-cases

SOLVER_GAMES ?= 5000
SGT_MINES ?= $(or $(shell command -v sgt-mines),/usr/games/sgt-mines)
SOLVER_BENCH = $(BUILD)/tests/bench/solver/bench

$(SOLVER_BENCH): $(call objects,$(wildcard tests/bench/solver/*.c)) $(LIBRARY)
	$(LINK)

.PHONY: bench bench-solver bench-review
bench: bench-solver bench-review
bench-solver: $(SOLVER_BENCH)
	$(SOLVER_BENCH) $(SGT_MINES) $(SOLVER_GAMES)
bench-review: $(SOLVER_BENCH)
	$(SOLVER_BENCH) --reviews $(CASES:%=%/games.json)
