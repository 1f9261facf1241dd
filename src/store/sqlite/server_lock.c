/* A file of its own: closing a second descriptor of the database would drop SQLite's locks. */
#include "store/sqlite/server_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>

static int open_lock(sql *db, span database, int flags)
{
    buffer name = {0};

    buffer_add(&name, database.text, database.length);
    buffer_add_text(&name, ".lock");

    int lock = sql_checked_text(db, &name) ? open(name.data, flags | O_CLOEXEC, 0644) : -1;
    buffer_free(&name); /* keeps errno */
    return lock;
}

int server_lock_take(sql *db, const char *database)
{
    int lock = open_lock(db, span_of(database), O_RDWR | O_CREAT);

    /* A command that root ran may have made it. Only NFS needs it open for writing. */
    if (lock < 0 && errno == EACCES)
        lock = open_lock(db, span_of(database), O_RDONLY | O_CREAT);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    if (errno == EWOULDBLOCK)
        sql_fail(db, SQL_REJECTED, "it is in use by another server");
    else
        sql_fail(db, SQL_REJECTED, "cannot lock %s.lock: %s", database, strerror(errno));
    return lock;
}

int server_lock_exclude(sql *db, span database)
{
    int lock = open_lock(db, database, O_RDONLY);

    if (lock >= 0 && flock(lock, LOCK_SH | LOCK_NB) != 0)
        sql_fail(db, SQL_REJECTED, "%.*s is in use by a server", (int)database.length,
                 database.text);
    return lock;
}
