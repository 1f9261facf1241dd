# memory_test.c stands between the solver and the allocator.
$(BUILD)/tests/unit/solver/memory_test: ALL_LDFLAGS += -Wl,--wrap=malloc
