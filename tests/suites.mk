# Ways of running many tests at once.

# Those that start threads or the daemon.
CONCURRENT_TESTS = $(addprefix tests/unit/,base http session store tables) tests/api tests/system
ASAN = BUILD=$(BUILD)/asan SANITIZE=address,undefined
TSAN = BUILD=$(BUILD)/tsan SANITIZE=thread
GCOVR ?= gcovr

.PHONY: test-programs sanitized-programs check-all check-asan check-tsan coverage
test-programs: $(DAEMON) $(TEST_PROGRAMS)

sanitized-programs:
	$(MAKE) $(ASAN) test-programs
	$(MAKE) $(TSAN) test-programs

# Several of these run make again, so all that they share is built first. check-postgres reruns
# programs of check's, which write to the same files, so it comes after.
check-all: all test-programs | node_modules
	$(MAKE) check
	$(MAKE) --keep-going check-web check-postgres check-deploy check-openapi check-examples

check-asan:
	$(MAKE) $(ASAN) check
	$(MAKE) $(ASAN) check-postgres $(POSTGRES_ALONE)

check-tsan:
	$(MAKE) $(TSAN) check TESTS='$(CONCURRENT_TESTS)'
	$(MAKE) $(TSAN) check-postgres $(POSTGRES_ALONE)

# Without the API's tests, which a sanitizer has just seen on SQLite.
POSTGRES_ALONE = POSTGRES_TESTS='$(filter-out tests/api,$(POSTGRES_TESTS))'

# The lines and branches of src that the C tests reach, on both databases.
COVERAGE = BUILD=$(BUILD)/coverage CFLAGS='-O0 --coverage -fprofile-update=atomic'
coverage:
	[ ! -d $(BUILD)/coverage ] || find $(BUILD)/coverage -name '*.gcda' -delete
	$(MAKE) $(COVERAGE) check
	$(MAKE) $(COVERAGE) check-postgres
	$(GCOVR) --root . --filter src/ --print-summary --fail-under-line 90 \
	    --txt $(BUILD)/coverage/report.txt --html-details $(BUILD)/coverage/report.html \
	    $(BUILD)/coverage/src
