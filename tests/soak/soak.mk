# A long steady load on one daemon. Under five minutes it may end before the daemon is warm.
#   make soak SOAK_SECONDS=1800

SOAK_SECONDS ?= 600

$(BUILD)/tests/soak/soak_test: $(BUILD)/tests/soak/visits.o $(BUILD)/tests/soak/member_visits.o

.PHONY: soak
soak:
	MINESWEEPER_SOAK_SECONDS=$(SOAK_SECONDS) $(MAKE) check TESTS=tests/soak
