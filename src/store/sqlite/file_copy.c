#include "store/sqlite/file_copy.h"

#include "sql/sqlite.h"
#include "store/sqlite/descriptor_vfs.h"
#include "store/sqlite/new_file.h"

void file_copy_write(sql *db, const char *path)
{
    new_file copy;
    sql source = {0};

    new_file_open(&copy, db, path);
    if (!db->state) {
        sql_open_sqlite_on(&source, sql_sqlite_path(db), SQLITE_OPEN_READWRITE, descriptor_vfs());
        /* Not the backup API, which copies free pages and takes damaged ones on trust. */
        sql_run(&source, "VACUUM INTO ?1", SQL_TEXT(copy.alias));
    }
    if (source.state)
        sql_fail(db, source.state, "%s", source.why.text);
    sql_close(&source);
    new_file_close(&copy, db);
}
