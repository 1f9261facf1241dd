# memory_test.c stands between the library and the allocator.
$(BUILD)/tests/unit/engine/memory_test: ALL_LDFLAGS += -Wl,--wrap=malloc,--wrap=calloc
