#include "support/damage.h"

#include "support/sqlite_file.h"
#include "support/suite.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    STATEMENT_SIZE = 512,
    ROW_COUNT_OFFSET = 3, /* in the header of a page */
};

int64_t damage_find_page(const char *path, const char *table, table_page which)
{
    char select[STATEMENT_SIZE];

    (void)snprintf(select, sizeof select,
                   "WITH pages AS (SELECT * FROM dbstat WHERE name = '%s' AND %s)"
                   " SELECT pageno FROM pages ORDER BY path"
                   " LIMIT 1 OFFSET (SELECT (count(*) - 1) * %d / 2 FROM pages)",
                   table, which == ROOT_PAGE ? "path = '/'" : "pagetype = 'leaf'", (int)which);

    int64_t page = sqlite_file_run(path, select);
    require(page > 0, "%s has no such page", table);
    return page;
}

int damage_count_rows(const char *path, int64_t page)
{
    char select[STATEMENT_SIZE];

    (void)snprintf(select, sizeof select, "SELECT ncell FROM dbstat WHERE pageno = %d", (int)page);
    return (int)sqlite_file_run(path, select);
}

static void overwrite(const char *path, size_t at, const void *bytes, size_t count)
{
    size_t size;
    char *file = scratch_read(path, &size);

    require(sqlite_file_size(path, "-wal") <= 0, "%s was not closed", path);
    require(at + count <= size, "%s is too short", path);
    memcpy(file + at, bytes, count);
    scratch_write(path, file, size);
    free(file);
}

void damage_zero_page(const char *path, int64_t page)
{
    static const char zeros[DAMAGE_PAGE_SIZE];

    overwrite(path, (size_t)(page - 1) * DAMAGE_PAGE_SIZE, zeros, sizeof zeros);
}

void damage_row_count(const char *path, int64_t page)
{
    overwrite(path, (size_t)(page - 1) * DAMAGE_PAGE_SIZE + ROW_COUNT_OFFSET, "\0\1", 2);
}

void damage_text(const char *path, const char *text, const char *by)
{
    size_t size;
    char *file = scratch_read(path, &size);
    const char *found = memmem(file, size, text, strlen(text));

    require(found, "%s does not hold %s", path, text);
    for (; found; found = memmem(found + 1, size - (size_t)(found + 1 - file), text, strlen(text)))
        overwrite(path, (size_t)(found - file), by, strlen(text));
    free(file);
}

void damage_journal_byte(const char *path, int row, int offset)
{
    char update[STATEMENT_SIZE];

    (void)snprintf(update, sizeof update,
                   "UPDATE journal SET entries = CAST(substr(entries, 1, %d)"
                   " || iif(substr(entries, %d, 1) = x'00', x'55', x'00')"
                   " || substr(entries, %d) AS BLOB)"
                   " WHERE position = (SELECT position FROM journal LIMIT 1 OFFSET %d);"
                   "SELECT changes()",
                   offset, offset + 1, offset + 2, row);
    require(sqlite_file_run(path, update) == 1, "the journal has no row %d", row);
}

process *damage_run(const char *db, int status, const char *const *args)
{
    process *run = daemon_run(&(daemon_options){.args = args, .db = db});

    require(run->status == status, "%s ended with %d: %.900s%s", args[0], run->status, run->output,
            run->errors);
    return run;
}

void damage_follow_manual(const test_daemon *server, const char *heading)
{
    char *manual = scratch_read("docs/storage.md", NULL);
    char *program = allocated(strdup(daemon_program()));
    char *section = strstr(manual, heading);
    char *script = section ? strstr(section, "```sh\n") : NULL;
    char *path_setting;

    require(script, "docs/storage.md has no commands under %s", heading);
    script += strlen("```sh\n");
    script[strcspn(script, "`")] = '\0';
    ck_assert_int_gt(asprintf(&path_setting, "PATH=%s:/usr/bin:/bin", dirname(program)), 0);

    process *shell = process_run(&(process_options){.program = "/bin/sh",
                                                    .args = LIST("-ec", script),
                                                    .env = LIST(path_setting),
                                                    .folder = server->folder});
    require(shell->status == 0, "%s failed: %s", script, shell->errors);
    process_free(shell);
    free(path_setting);
    free(program);
    free(manual);
}
