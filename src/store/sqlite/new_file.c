#include "store/sqlite/new_file.h"

#include "base/log.h"
#include "store/sqlite/descriptor_vfs.h"
#include "store/sqlite/server_lock.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define PARTIAL ".partial-"
#define UNIQUE "XXXXXX"
#define OWN_DESCRIPTORS "/proc/self/fd"

/* From SQLite's file format. */
enum {
    WRITE_VERSION_AT = 18,
    WRITE_VERSION_OF_WAL = 2,
};

static void fail_on(sql *db, const char *path)
{
    sql_fail(db, SQL_UNAVAILABLE, "cannot write %s: %s", path, strerror(errno));
}

static int open_folder_of(const char *path, int flags)
{
    char *copy = strdup(path);
    int opened = copy ? open(dirname(copy), flags | O_CLOEXEC, 0600) : -1;

    free(copy); /* keeps errno */
    return opened;
}

/* ---- Keeping clear of servers ---- */

/* Of the files that make up a database. Its own comes last, since every path ends with that. */
static const char *const suffixes[] = {"-wal", "-shm", ".lock", "", NULL};

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool new_file_would_replace(const char *path, const char *database)
{
    struct stat target;
    struct stat part;
    bool same = false;

    if (stat(path, &target) != 0)
        return false;
    for (const char *const *suffix = suffixes; *suffix && !same; suffix++) {
        buffer name = {0};

        buffer_add_format(&name, "%s%s", database, *suffix);
        same = buffer_text(&name) && stat(name.data, &part) == 0 && is_same_file(&part, &target);
        buffer_free(&name);
    }
    return same;
}

/* The length of the path of the database that this is, or is a part of. */
static size_t database_length(const char *path)
{
    size_t length = strlen(path);

    for (const char *const *suffix = suffixes; *suffix; suffix++) {
        if (length > strlen(*suffix) && strcmp(path + length - strlen(*suffix), *suffix) == 0)
            return length - strlen(*suffix);
    }
    return length;
}

/* Returns a descriptor that keeps servers off the database at `path` while it is open, or -1. */
static int exclude_servers(sql *db, const char *path)
{
    char *real_path = realpath(path, NULL);
    const char *target = real_path ? real_path : path;
    span database = {target, database_length(target)};
    int lock = server_lock_exclude(db, database);
    buffer wal_path = {0};
    struct stat wal;

    buffer_add(&wal_path, database.text, database.length);
    buffer_add_text(&wal_path, "-wal");
    /* SQLite would apply it to the new file. */
    if (sql_checked_text(db, &wal_path) && !db->state && stat(wal_path.data, &wal) == 0 &&
        wal.st_size > 0)
        sql_fail(db, SQL_REJECTED, "%s is in use, or was not closed: it has a WAL, %s", path,
                 wal_path.data);
    buffer_free(&wal_path);
    free(real_path);
    return lock;
}

static void close_if_open(int descriptor)
{
    if (descriptor >= 0)
        (void)close(descriptor);
}

/* ---- Partial files ---- */

/* Release 1.0.0 left a rollback journal beside each. */
static bool is_partial_of(const char *name, const char *whole)
{
    size_t length = strlen(whole);
    size_t end = length + strlen(PARTIAL UNIQUE);

    return strlen(name) >= end && strncmp(name, whole, length) == 0 &&
           strncmp(name + length, PARTIAL, strlen(PARTIAL)) == 0 &&
           (name[end] == '\0' || strcmp(name + end, "-journal") == 0);
}

/* One that is still being written is locked. What cannot be removed is in nobody's way. */
static void clear_partial_files(const char *path)
{
    const char *slash = strrchr(path, '/');
    int folder = open_folder_of(path, O_RDONLY | O_DIRECTORY);
    DIR *listing = folder >= 0 ? fdopendir(folder) : NULL;

    if (!listing) {
        close_if_open(folder);
        return;
    }
    for (const struct dirent *each; (each = readdir(listing));) {
        if (!is_partial_of(each->d_name, slash ? slash + 1 : path))
            continue;

        int partial = openat(folder, each->d_name, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
        if (partial >= 0 && flock(partial, LOCK_EX | LOCK_NB) == 0)
            (void)unlinkat(folder, each->d_name, 0);
        close_if_open(partial);
    }
    (void)closedir(listing);
}

/* A rename would replace a pipe or a device, or a link such as /dev/stdout, and write to none. */
static bool may_replace(const char *path)
{
    struct stat target;
    struct stat stream;

    if (stat(path, &target) != 0)
        return true;
    for (int own = STDIN_FILENO; own <= STDERR_FILENO; own++) {
        if (fstat(own, &stream) == 0 && is_same_file(&stream, &target))
            return false;
    }
    return S_ISREG(target.st_mode);
}

void new_file_open(new_file *file, sql *db, const char *path)
{
    *file = (new_file){.path = path, .descriptor = -1};
    if (!may_replace(path))
        sql_fail(db, SQL_REJECTED, "%s is a folder, a device or a stream: name a file", path);
    close_if_open(exclude_servers(db, path));
    buffer_add_format(&file->partial_path, "%s" PARTIAL UNIQUE, path);
    sql_checked_text(db, &file->partial_path);
    if (db->state)
        return;

    clear_partial_files(path);
    if (access(OWN_DESCRIPTORS, X_OK) == 0)
        file->descriptor = open_folder_of(path, O_TMPFILE | O_RDWR);
    if (file->descriptor < 0) {
        file->descriptor = mkostemp(file->partial_path.data, O_CLOEXEC);
        file->is_named = file->descriptor >= 0;
    }
    if (file->descriptor < 0)
        fail_on(db, path);
    else
        (void)flock(file->descriptor, LOCK_EX | LOCK_NB); /* not every file system has locks */
    (void)snprintf(file->alias, sizeof file->alias, DESCRIPTOR_VFS_PREFIX "%d", file->descriptor);
}

/* ---- Putting it in place ---- */

/* A link cannot replace a file, so for an instant it has a partial file's name after all. */
static bool give_name(new_file *file)
{
    char own_path[sizeof OWN_DESCRIPTORS + 16];
    char *unique = file->partial_path.data + file->partial_path.size - strlen(UNIQUE);
    uint32_t number;

    if (!random_fill(&number, sizeof number))
        return false;
    (void)snprintf(unique, sizeof UNIQUE, "%06x", number & 0xffffff);
    (void)snprintf(own_path, sizeof own_path, OWN_DESCRIPTORS "/%d", file->descriptor);
    file->is_named =
        linkat(AT_FDCWD, own_path, AT_FDCWD, file->partial_path.data, AT_SYMLINK_FOLLOW) == 0;
    return file->is_named;
}

/* A server puts its file in WAL mode, which the header records. No backup is in that mode. */
static bool has_been_served(const char *path)
{
    static const char magic[] = "SQLite format 3";
    char header[WRITE_VERSION_AT + 1];
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    bool is_read = descriptor >= 0 && read(descriptor, header, sizeof header) == sizeof header;

    close_if_open(descriptor);
    return is_read && memcmp(header, magic, sizeof magic) == 0 &&
           header[WRITE_VERSION_AT] == WRITE_VERSION_OF_WAL;
}

/* Such a file may have been named by mistake. Release 1.0.0 replaced it, so it is not refused. */
static void keep_if_served(sql *db, const char *path)
{
    buffer kept = {0};

    if (db->state || !has_been_served(path))
        return;
    buffer_add_format(&kept, "%s.replaced", path);

    int lock = sql_checked_text(db, &kept) ? exclude_servers(db, kept.data) : -1;
    if (!db->state && rename(path, kept.data) != 0)
        fail_on(db, kept.data);
    close_if_open(lock);
    if (!db->state)
        log_write_always(
            LOG_LEVEL_WARN, "the copy replaces a database that a server has used",
            (log_field[]){LOG_TEXT("file", path), LOG_TEXT("kept_as", kept.data), {0}});
    buffer_free(&kept);
}

/* Makes a rename survive a power cut. */
static bool sync_folder_of(const char *path)
{
    int folder = open_folder_of(path, O_RDONLY | O_DIRECTORY);
    if (folder < 0)
        return false;

    bool synced = fsync(folder) == 0 || errno == EINVAL; /* some file systems have no such call */
    (void)close(folder);
    return synced;
}

void new_file_close(new_file *file, sql *db)
{
    if (!db->state && fsync(file->descriptor) != 0)
        fail_on(db, file->path);

    int lock = exclude_servers(db, file->path); /* one may have started meanwhile */
    if (!db->state && !file->is_named && !give_name(file))
        fail_on(db, file->path);
    keep_if_served(db, file->path);
    if (!db->state &&
        (rename(file->partial_path.data, file->path) != 0 || !sync_folder_of(file->path)))
        fail_on(db, file->path);
    if (db->state && file->is_named)
        (void)unlink(file->partial_path.data);
    close_if_open(lock);
    close_if_open(file->descriptor);
    buffer_free(&file->partial_path);
}
