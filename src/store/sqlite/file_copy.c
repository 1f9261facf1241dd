#include "store/sqlite/file_copy.h"

#include "base/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void fail_on(sql *db, const char *path)
{
    sql_fail(db, SQL_UNAVAILABLE, "cannot write %s: %s", path, strerror(errno));
}

/* Makes a rename survive a power cut. May change `path`. */
static bool sync_folder_of(char *path)
{
    int folder = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return false;

    bool synced = fsync(folder) == 0 || errno == EINVAL; /* some file systems have no such call */
    (void)close(folder);
    return synced;
}

static void write_through(sql *db, char *draft, const char *path)
{
    int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0) {
        fail_on(db, path);
        return;
    }

    /* Not the backup API, which starts over whenever the database is written to. */
    sql_run(db, "VACUUM INTO ?1", SQL_TEXT(draft));
    if (!db->state && (fsync(file) != 0 || rename(draft, path) != 0 || !sync_folder_of(draft)))
        fail_on(db, path);
    if (db->state)
        (void)unlink(draft);
    (void)close(file);
}

void file_copy_write(sql *db, const char *path)
{
    buffer draft = {0};

    buffer_add_format(&draft, "%s.partial-XXXXXX", path);
    buffer_text(&draft);
    sql_check_buffer(db, &draft);
    if (!db->state)
        write_through(db, draft.data, path);
    buffer_free(&draft);
}
