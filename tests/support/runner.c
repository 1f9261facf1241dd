/* The main() of every test program. Check runs each test in a process group, and then kills it. */
#include "base/log.h"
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

/* The first line of what each failed test said. */
static bool write_failures(FILE *file, SRunner *runner)
{
    int count = srunner_ntests_failed(runner);
    TestResult **failures = srunner_failures(runner);
    bool written = count == 0 || failures;

    for (int i = 0; written && i < count; i++) {
        const char *message = tr_msg(failures[i]);

        written = fprintf(file, "FAILED: %s:%d: %.*s\n", tr_lfile(failures[i]), tr_lno(failures[i]),
                          (int)strcspn(message, "\n"), message) > 0;
    }
    free(failures);
    return written;
}

/* Leaves the two counts and the failures where `make check` sums them up. */
static bool write_tally(SRunner *runner, int passed, int failed)
{
    const char *path = getenv("MINESWEEPER_TEST_TALLY");

    if (!path)
        return true;
    FILE *file = fopen(path, "we");

    if (!file)
        return false;
    bool written = fprintf(file, "%d %d\n", passed, failed) > 0 && write_failures(file, runner);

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

    log_set_level(LOG_LEVEL_WARN); /* for the server's code that runs in a test's own process */
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    int passed = srunner_ntests_run(runner) - failed;

    /* Nobody has checked such a process for a sanitizer's report, so it counts as a failure. */
    if (show_abandoned_logs(root) > 0 && failed == 0)
        failed = 1;
    scratch_close();
    bool is_tallied = write_tally(runner, passed, failed);

    srunner_free(runner);
    return is_tallied && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
