/* Makes one of our own allocations fail. tests/unit/wrappers.mk names the programs that use it. */
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include <stdbool.h>

/* The `nth` allocation from now, on whichever thread, fails; 0 lets them all succeed. */
void allocator_fail_after(int nth);

/* Whether that allocation is still to come. */
bool allocator_is_armed(void);

/* Counts as an allocation, for a test that wants other things to fail in the same series. */
bool allocator_fails_now(void);

#endif
