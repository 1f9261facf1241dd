#include "support/allocator.h"

#include <stdatomic.h>
#include <stddef.h>

static atomic_int countdown;

void allocator_fail_after(int nth)
{
    countdown = nth;
}

bool allocator_is_armed(void)
{
    return countdown > 0;
}

bool allocator_fails_now(void)
{
    int left = countdown;

    while (left > 0 && !atomic_compare_exchange_weak(&countdown, &left, left - 1))
        continue;
    return left == 1;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size)
{
    return allocator_fails_now() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return allocator_fails_now() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size)
{
    return allocator_fails_now() ? NULL : __real_realloc(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier)
