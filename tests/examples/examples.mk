# Runs examples/ and the documentation's shell examples. Needs curl, jq and Node.js.

.PHONY: check-examples
check-examples: $(BUILD)/tests/examples/examples_test $(DAEMON)
	@MINESWEEPERD=$(abspath $(DAEMON)) $<
