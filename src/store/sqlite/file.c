#include "store/sqlite/file.h"

#include "base/log.h"
#include "store/sqlite/file_copy.h"
#include "store/sqlite/location.h"
#include "store/sqlite/recovery.h"
#include "store/sqlite/server_lock.h"
#include "tables/schema.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* SQLite's own words for this are "no such file" or "read-only database". */
static bool is_in_unwritable_folder(const char *path)
{
    char *copy = strdup(path);
    bool unwritable = copy && access(dirname(copy), W_OK) != 0;

    free(copy); /* keeps errno */
    return unwritable;
}

static void explain_failure(sql *db, const char *location)
{
    int code = sqlite3_errcode(sql_sqlite_handle(db));

    if ((code == SQLITE_CANTOPEN || code == SQLITE_READONLY) && is_in_unwritable_folder(location))
        failure_set(&db->why, "its folder cannot be written: %s", strerror(errno));
}

static void open_location(sql *db, const char *location, bool create)
{
    *db = (sql){0};
    if (location_is_url(location) || *location == '\0')
        sql_fail(db, SQL_REJECTED, "its location is neither a file nor a postgresql:// URL");
    else
        sql_open_sqlite(db, location, SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0));
}

/* Returns its schema. Fails unless the database is ours or, if that may be, blank. */
static int inspect(sql *db, const char *location, bool may_be_blank)
{
    int schema = sql_inspect(db, &current_schema);

    if (schema == 0 && !may_be_blank)
        sql_fail(db, SQL_REJECTED, "it holds no games");
    if (db->state && db->handle)
        explain_failure(db, location);
    return schema;
}

static int open_and_inspect(sql *db, const char *location, bool create)
{
    open_location(db, location, create);
    /* Before any read, which would leave a WAL as unwritable as the database for the next start. */
    if (!db->state && sqlite3_db_readonly(sql_sqlite_handle(db), "main"))
        sql_fail(db, SQL_REJECTED, "it cannot be written");
    return inspect(db, location, create);
}

int database_file_open_unlocked(sql *db, const char *location)
{
    return open_and_inspect(db, location, false);
}

static off_t size_if_exists(const char *path)
{
    struct stat found;

    return stat(path, &found) == 0 ? found.st_size : -1;
}

static bool lacks_wal_index(sql *db, const char *path)
{
    buffer name = {0};

    buffer_add_format(&name, "%s-shm", path);

    bool is_missing = sql_checked_text(db, &name) && size_if_exists(name.data) < 0;
    buffer_free(&name);
    return is_missing;
}

/* For a file that no server has open. It takes no locks, and makes nothing beside the file. */
static void reopen_in_private(sql *db, const char *path, bool has_wal)
{
    buffer uri = {0};

    buffer_add_text(&uri, "file:");
    for (const char *at = path; *at; at++)
        buffer_add_format(&uri, "%%%02x", (unsigned char)*at);
    buffer_add_text(&uri, has_wal ? "?vfs=unix-none" : "?immutable=1");
    if (sql_checked_text(db, &uri)) {
        sql_close(db);
        sql_open_sqlite(db, uri.data, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
        sql_script(db, "PRAGMA locking_mode = EXCLUSIVE"); /* keeps the WAL's index in memory */
    }
    buffer_free(&uri);
}

/*
 * Even to read, SQLite makes a WAL and its index if there are none, as unwritable as the file. And
 * it moves the WAL into the file as it closes.
 */
static void leave_wal_as_it_is(sql *db)
{
    const char *path = sql_sqlite_path(db);

    if (!path)
        return;

    off_t wal_size = size_if_exists(sqlite3_filename_wal(path));
    bool is_unwritable =
        sqlite3_db_readonly(sql_sqlite_handle(db), "main") || is_in_unwritable_folder(path);
    if (size_if_exists(path) == 0) /* its WAL would be deleted */
        sql_fail(db, SQL_REJECTED, "it is empty");
    else if (is_unwritable && (wal_size < 0 || lacks_wal_index(db, path)))
        reopen_in_private(db, path, wal_size > 0);
    if (!db->state && wal_size > 0 &&
        sqlite3_db_config(sql_sqlite_handle(db), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL))
        sql_fail(db, SQL_REJECTED, "%s", sqlite3_errmsg(sql_sqlite_handle(db)));
}

int database_file_examine(sql *db, const char *location)
{
    open_location(db, location, false);
    if (!db->state)
        leave_wal_as_it_is(db);
    /* The first makes SQLite read a file that has been cut short, and the second keeps it safe. */
    sql_script(db, "PRAGMA writable_schema = ON; PRAGMA query_only = ON");
    sql_begin_read(db);

    int schema = inspect(db, location, false);
    if (!sql_sqlite_has_column(db, "games", "id") ||
        !sql_sqlite_has_column(db, "journal", "entries"))
        sql_fail(db, SQL_DAMAGED, "the definitions of its tables are lost, so restore a backup");
    return schema;
}

const char *database_file_advice(sql_state ended)
{
    return ended == SQL_DAMAGED ? " (see minesweeperd check, and salvage)" : "";
}

static void keep_copy(sql *db, const char *path, int version)
{
    buffer name = {0};

    buffer_add_format(&name, "%s.schema-%d", path, version);
    if (sql_checked_text(db, &name)) {
        log_event(LOG_LEVEL_INFO, "migrating the database", LOG_TEXT("copy", name.data));
        file_copy_write(db, name.data);
    }
    buffer_free(&name);
}

void database_file_migrate(database_file *file, const sql_schema *known)
{
    int version = sql_inspect(&file->db, known);
    const char *path = file->db.state ? NULL : sql_sqlite_path(&file->db);

    /* A slip in --db would otherwise look like the loss of every game. */
    if (path && version == 0)
        log_event(LOG_LEVEL_INFO, "making a new database", LOG_TEXT("file", path));
    else if (path && version < known->version)
        keep_copy(&file->db, path, version);
    if (journal_format_of(sql_migrate(&file->db, known)) == JOURNAL_UNCHECKED)
        recovery_convert(&file->db);
}

void database_file_open(database_file *file, const char *location, bool create)
{
    sql *db = &file->db;

    file->lock = -1;
    open_and_inspect(db, location, create);
    if (db->state)
        return;
    if (sql_sqlite_path(db))
        file->lock = server_lock_take(db, sql_sqlite_path(db));
    sql_script(db, "PRAGMA journal_mode = WAL;"
                   "PRAGMA journal_size_limit = 16777216;" /* shrinks the WAL after a backup */
                   "PRAGMA cache_size = -16384;"           /* in KiB */
                   "PRAGMA secure_delete = OFF;"
                   "PRAGMA temp_store = MEMORY");
}

void database_file_close(database_file *file)
{
    sql_close(&file->db);
    if (file->lock >= 0)
        (void)close(file->lock);
}
