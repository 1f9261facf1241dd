# The web page and the JavaScript client: linters, tests, the benchmark and the client's package.
#   make check-web WEB_TESTS=tests/web/touch.test.js    runs one file

WEB_TESTS ?= $(wildcard tests/web/*.test.js)
WITH_DAEMON = MINESWEEPERD=$(abspath $(DAEMON))
# A test waits much of its time, so more files run at once than a small machine has cores.
NODE_TEST = $(WITH_DAEMON) node --test --test-concurrency=4 --test-reporter=spec

.PHONY: check-web check-hands lint-web bench bench-page client

check-web: $(DAEMON) $(PRELOADS) | node_modules
	$(NODE_TEST) $(WEB_TESTS)

# Plays hands.json in the folder that CASES names.
check-hands: $(DAEMON) | node_modules
	$(if $(CASES),,$(error Name the folder of cases: make $@ CASES=folder))
	MINESWEEPER_TEST_CASES='$(CASES)' $(NODE_TEST) tests/web/hands.cases.js

bench: bench-page
bench-page: $(DAEMON) | node_modules
	@$(WITH_DAEMON) node tests/web/page.bench.js

src/client/schema.d.ts: openapi.yaml | node_modules
	npm run --silent --prefix src/client schema

lint-web: src/client/schema.d.ts | node_modules
	node_modules/.bin/tsc -p tsconfig.json
	node_modules/.bin/eslint --max-warnings 0 .

client: | node_modules
	@mkdir -p $(BUILD)
	npm pack ./src/client --pack-destination $(BUILD)
