#include "support/sqlite_file.h"

#include "support/scratch.h"
#include "support/suite.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static int keep_number(void *number, int columns, char **values, char **names)
{
    (void)names;
    *(int64_t *)number = columns > 0 && values[0] ? strtoll(values[0], NULL, 10) : 0;
    return 0;
}

int64_t sqlite_file_run(const char *path, const char *statements)
{
    sqlite3 *handle;
    int64_t number = 0;

    require(sqlite3_open(path, &handle) == SQLITE_OK &&
                sqlite3_busy_timeout(handle, PATIENCE_MS) == SQLITE_OK &&
                sqlite3_exec(handle, statements, keep_number, &number, NULL) == SQLITE_OK,
            "%.200s: %s", statements, sqlite3_errmsg(handle));
    sqlite3_close(handle);
    return number;
}

void sqlite_file_check(const char *path)
{
    require(sqlite_file_run(path, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"),
            "%s is damaged", path);
    require(sqlite_file_run(path, "SELECT (games, bytes) = (SELECT count(*), total(length(history))"
                                  "                         FROM games WHERE NOT kept) FROM usage"),
            "the totals of %s are wrong", path);
    require(sqlite_file_run(path, "SELECT count(*) = (SELECT count(*) FROM records) FROM games"
                                  " WHERE kept AND id IN (SELECT game FROM records)"),
            "a record of %s has no game", path);
}

int64_t sqlite_file_size(const char *path, const char *suffix)
{
    char name[2 * SCRATCH_PATH_SIZE];
    struct stat file;

    (void)snprintf(name, sizeof name, "%s%s", path, suffix);
    return stat(name, &file) == 0 ? file.st_size : -1;
}
