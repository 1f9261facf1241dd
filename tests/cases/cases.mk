# Plays reference cases, which are not part of the source, through the daemon:
#   make check-cases CASES=folder
# tests/cases/cases_test.c describes the files.

.PHONY: check-cases
check-cases: $(BUILD)/tests/cases/cases_test $(DAEMON)
	$(if $(CASES),,$(error Name the folder of cases: make check-cases CASES=folder))
	@MINESWEEPERD=$(abspath $(DAEMON)) MINESWEEPER_TEST_CASES='$(CASES)' $<
