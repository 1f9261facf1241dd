/* The main() of every test program. Check runs each test in a process group, and then kills it. */
#include "support/process.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SHOWN_LOG_SIZE = 16384
};

/* Shows what the processes that no test saw to their end had to say, and returns their number. */
static size_t show_abandoned_logs(const char *root)
{
    char pattern[SCRATCH_PATH_SIZE];
    glob_t logs;

    if (glob(scratch_path(pattern, root, "*/" PROCESS_ERRORS_FILE), 0, NULL, &logs) != 0)
        return 0;
    size_t count = logs.gl_pathc;

    for (size_t i = 0; i < count; i++) {
        size_t size;
        char *log = scratch_read(logs.gl_pathv[i], &size);

        printf("--- A test did not see a process to its end. Its standard error:\n%s",
               log + (size > SHOWN_LOG_SIZE ? size - SHOWN_LOG_SIZE : 0));
        free(log);
    }
    globfree(&logs);
    return count;
}

/* Leaves "PASSED FAILED" where `make check` adds them up. */
static bool write_tally(int passed, int failed)
{
    const char *path = getenv("MINESWEEPER_TEST_TALLY");

    if (!path)
        return true;
    FILE *file = fopen(path, "we");

    if (!file)
        return false;
    bool written = fprintf(file, "%d %d\n", passed, failed) > 0;

    return fclose(file) == 0 && written;
}

int main(void)
{
    const char *root = scratch_open();

    if (!root) {
        perror("cannot make a scratch folder");
        return EXIT_FAILURE;
    }
    SRunner *runner = srunner_create(test_suite());

    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    int passed = srunner_ntests_run(runner) - failed;

    srunner_free(runner);
    /* Nobody has checked such a process for a sanitizer's report, so it counts as a failure. */
    if (show_abandoned_logs(root) > 0 && failed == 0)
        failed = 1;
    scratch_close();
    return write_tally(passed, failed) && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
