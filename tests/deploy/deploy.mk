# The ways of deploying: behind nginx, installed, as a package, and as a container image.

# Docker's own Compose is a plug-in, which also runs alone.
COMPOSE ?= $(firstword $(wildcard $(addsuffix /docker/cli-plugins/docker-compose, \
                                              /usr/local/lib /usr/libexec /usr/lib)) \
                       $(BUILD)/compose/bin/docker-compose)

.PHONY: check-deploy check-install check-reference check-compose check-deb check-image
check-deploy: check-install check-reference $(DAEMON)
	$(MAKE) check TESTS=tests/deploy
	tests/deploy/backup.sh $(DAEMON)
	tests/deploy/monitoring.sh $(DAEMON)

ifneq ($(wildcard .git),)
check-install: dist
	tests/deploy/install.sh $(BUILD)/$(DIST).tar.gz
else
check-install:
	@echo "skipped: the installation tests need a git clone"
endif

check-reference: reference
	REFERENCE=$(REFERENCE) node --test --test-reporter=spec tests/deploy/reference.test.js

$(BUILD)/compose/bin/docker-compose:
	@command -v micromamba >/dev/null || { \
	    echo "this needs Docker's Compose plug-in, COMPOSE=PATH, or micromamba" >&2; exit 1; }
	micromamba create --quiet --yes --prefix $(abspath $(BUILD)/compose) --channel conda-forge \
	    'docker-compose>=2.30'

check-compose: | $(COMPOSE)
	tests/deploy/compose.sh $(COMPOSE)

# Of this machine's release, as the packages are.
$(BUILD)/deb-root.tar:
	@mkdir -p $(@D)
	mmdebstrap --quiet --variant=apt --include=systemd,dbus,sudo,curl,jq \
	    "$$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" $@

check-deb: $(BUILD)/deb-root.tar deb | $(COMPOSE)
	lintian --allow-root --pedantic --fail-on error,warning,pedantic $(BUILD)/deb/*.changes
	tests/deploy/boot.sh $< $(COMPOSE) $$(ls $(BUILD)/deb/*.deb | grep -v dbgsym)

check-image:
	tests/deploy/image.sh $(BASE_TARBALL)
