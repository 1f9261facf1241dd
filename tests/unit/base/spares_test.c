#include "base/spares.h"
#include "support/suite.h"

#include <malloc.h>
#include <stdlib.h>

START_TEST(a_block_that_was_given_is_taken_again)
{
    void *blocks[SPARES_OF_A_SIZE];

    spares_open();
    for (int i = 0; i < LENGTH_OF(blocks); i++)
        blocks[i] = spares_take(SPARES_LARGEST);
    for (int i = 0; i < LENGTH_OF(blocks); i++)
        spares_give(blocks[i], SPARES_LARGEST);
    spares_give(malloc(SPARES_LARGEST), SPARES_LARGEST); /* one too many to keep */
    for (int i = LENGTH_OF(blocks) - 1; i >= 0; i--) {
        ck_assert_ptr_eq(spares_take(SPARES_LARGEST - 1), blocks[i]);
        free(blocks[i]);
    }
    spares_close();
}

START_TEST(every_block_is_large_enough)
{
    spares_open();
    spares_give(NULL, 1);
    for (size_t size = 1; size <= 2 * (size_t)SPARES_LARGEST; size++) {
        void *block = spares_take(size);

        require(block && malloc_usable_size(block) >= size, "%zu bytes were not given", size);
        spares_give(block, size);
    }
    spares_close();
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("spares");
    TCase *tests = suite_add_case(suite, "spares");

    tcase_add_test(tests, a_block_that_was_given_is_taken_again);
    tcase_add_test(tests, every_block_is_large_enough);
    return suite;
}
