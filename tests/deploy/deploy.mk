# The ways of deploying: behind nginx, installed, and as a container image.

COMPOSE ?= docker compose

.PHONY: check-deploy check-install check-image check-compose
check-deploy: check-install
	$(MAKE) check TESTS=tests/deploy

ifneq ($(wildcard .git),)
check-install: dist
	tests/deploy/install.sh $(BUILD)/$(DIST).tar.gz
else
check-install:
	@echo "skipped: the installation tests need a git clone"
endif

check-image:
	tests/deploy/image.sh $(BASE_TARBALL)

check-compose:
	tests/deploy/compose.sh $(COMPOSE)
