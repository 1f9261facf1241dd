# The web client's linters, and its tests in Chromium.
#   make check-web WEB_TESTS=tests/web/touch.test.js    runs one file

WEB_TESTS ?= $(wildcard tests/web/*.test.js)

.PHONY: check-web lint-web

check-web: $(DAEMON) | node_modules
	MINESWEEPERD=$(abspath $(DAEMON)) node --test --test-concurrency=2 --test-reporter=spec \
	    $(WEB_TESTS)

lint-web: | node_modules
	node_modules/.bin/tsc -p tsconfig.json
	node_modules/.bin/eslint --max-warnings 0 .
