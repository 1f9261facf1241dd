# In these programs, tests/support/allocator.c stands between our code and the allocator.
ALLOCATOR_TESTS = api/json_parse_test engine/memory_test session/sessions_test \
                  solver/memory_test sql/memory_test
$(ALLOCATOR_TESTS:%=$(BUILD)/tests/unit/%): ALL_LDFLAGS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc

# In this one, tests/support/stopped_clock.c stands between our code and the clock.
$(BUILD)/tests/unit/base/pool_test: ALL_LDFLAGS += -Wl,--wrap=clock_monotonic_us,--wrap=clock_thread_cpu_us
