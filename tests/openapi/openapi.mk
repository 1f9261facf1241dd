# Holds openapi.yaml to the daemon: to its table of routes, and to its replies in the API tests.
# Then walks all its operations against sealed attempts, on each database.

LIST_ROUTES = $(BUILD)/tests/openapi/list_routes
RECORDED_REPLIES = $(patsubst %.c,$(BUILD)/%.replies,$(wildcard tests/api/*_test.c))
SEAL_WALK = env MINESWEEPERD=$(abspath $(DAEMON)) node --test tests/openapi/seal.test.js

.PHONY: check-openapi
check-openapi: $(LIST_ROUTES) $(RECORDED_REPLIES) | node_modules
	REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true \
	    node_modules/.bin/redocly lint --config tests/openapi/redocly.yaml openapi.yaml
	LIST_ROUTES=$(LIST_ROUTES) RECORDED_REPLIES='$(RECORDED_REPLIES)' \
	    node --test tests/openapi/openapi.test.js
	$(SEAL_WALK)
ifeq ($(WITH_POSTGRESQL),yes)
	POSTGRES_SETTINGS='fsync = off' tests/support/with-postgres $(SEAL_WALK)
endif

$(LIST_ROUTES): $(LIST_ROUTES).o $(SERVER) $(LIBRARY)
	$(LINK)

$(RECORDED_REPLIES): %.replies: % $(DAEMON)
	@$(RM) $@
	@MINESWEEPERD=$(abspath $(DAEMON)) MINESWEEPER_TEST_RECORD=$@ $<
