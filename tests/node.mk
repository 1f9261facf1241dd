# The JavaScript tests' packages. A node_modules that is a link is someone else's to keep fresh.
ifeq ($(shell test -L node_modules || echo own),own)
node_modules: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@
endif
