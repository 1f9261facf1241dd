# Runs examples/ and the documentation's shell examples, and uses the library from C++ and Python.
# Needs curl, jq, Node.js, Python and a C++ compiler.

PYTHON ?= python3
MYPY ?= mypy
FLAKE8 ?= flake8
CPP_LINK_TEST = $(BUILD)/tests/examples/link_test

.PHONY: check-examples check-bindings lint-python
check-examples: $(addprefix $(BUILD)/tests/examples/,clients_test examples_test) $(DAEMON) \
                check-bindings
	@MINESWEEPERD=$(abspath $(DAEMON)) $(BUILD)/tests/examples/clients_test
	@MINESWEEPERD=$(abspath $(DAEMON)) $(BUILD)/tests/examples/examples_test
	@MINESWEEPERD=$(abspath $(DAEMON)) $(PYTHON) -B tests/examples/contest_test.py

check-bindings: $(CPP_LINK_TEST) $(SHARED_LIBRARY)
	@$(CPP_LINK_TEST)
	@MINESWEEPER_LIBRARY=$(abspath $(SHARED_LIBRARY)) PYTHONPATH=examples \
	    $(PYTHON) -B tests/examples/binding_test.py

$(CPP_LINK_TEST): tests/examples/link_test.cpp $(LIBRARY) $(PUBLIC_HEADERS)
	@mkdir -p $(@D)
	$(CXX) -std=c++11 -pedantic-errors -Wall -Wextra -Iinclude $(SANITIZER_FLAGS) $(CFLAGS) \
	    -o $@ $< $(LIBRARY) -lm

lint: lint-python
lint-python:
	$(FLAKE8) --max-line-length 100 examples tests/examples tests/bench/*.py
	$(MYPY) --strict --cache-dir $(BUILD)/mypy examples
