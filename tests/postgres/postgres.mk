# Runs the tests that depend on the database against a scratch PostgreSQL cluster.
#   make check-postgres POSTGRES_TESTS=tests/postgres    runs those under a path

POSTGRES_TESTS ?= $(addprefix tests/unit/store/,games ranks records removal) tests/unit/tables \
                  $(addprefix tests/system/,accounts challenges clock schema visibility) tests/api tests/postgres

# The tests kill the database's processes but never the machine, so it need not wait for the disk.
# Several of them stop the whole cluster, so they run one at a time.
.PHONY: check-postgres
check-postgres: $(DAEMON) $(filter $(addprefix $(BUILD)/,$(POSTGRES_TESTS:=%)),$(TEST_PROGRAMS))
ifneq ($(WITH_POSTGRESQL),yes)
	$(error this build has no PostgreSQL support: install libpq)
endif
	POSTGRES_SETTINGS='fsync = off' tests/support/with-postgres \
	    $(MAKE) --no-print-directory -j1 check-tallies TESTS='$(POSTGRES_TESTS)'
