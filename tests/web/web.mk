# The web client's linters, and its tests in Chromium.

.PHONY: lint-web

lint-web: | node_modules
	node_modules/.bin/tsc -p tsconfig.json
	node_modules/.bin/eslint --max-warnings 0 .
