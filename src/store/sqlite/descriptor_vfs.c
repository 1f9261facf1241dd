#include "store/sqlite/descriptor_vfs.h"

#include "sql/sqlite.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(sizeof(off_t) == sizeof(sqlite3_int64), "a database may be larger than 2 GiB");

enum {
    NOWHERE = -1, /* the descriptor of a rollback journal, which keeps nothing */
    SECTOR_SIZE = 4096,
};

typedef struct descriptor_file {
    sqlite3_file base;
    int descriptor;
} descriptor_file;

static sqlite3_vfs *usual, ours;

static int descriptor_of(sqlite3_file *file)
{
    return ((descriptor_file *)file)->descriptor;
}

static int read_at(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset)
{
    ssize_t got =
        descriptor_of(file) == NOWHERE ? 0 : pread(descriptor_of(file), bytes, size, offset);

    if (got < 0)
        return SQLITE_IOERR_READ;
    memset((char *)bytes + got, 0, (size_t)(size - got));
    return got == size ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

static int write_at(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    for (ssize_t done = 0, more; done < size && descriptor_of(file) != NOWHERE; done += more) {
        more = pwrite(descriptor_of(file), (const char *)bytes + done, size - done, offset + done);
        if (more < 0)
            return errno == ENOSPC ? SQLITE_FULL : SQLITE_IOERR_WRITE;
    }
    return SQLITE_OK;
}

static int truncate_to(sqlite3_file *file, sqlite3_int64 size)
{
    bool is_done = descriptor_of(file) == NOWHERE || ftruncate(descriptor_of(file), size) == 0;

    return is_done ? SQLITE_OK : SQLITE_IOERR_TRUNCATE;
}

static int find_size(sqlite3_file *file, sqlite3_int64 *size)
{
    struct stat status = {0};

    if (descriptor_of(file) != NOWHERE && fstat(descriptor_of(file), &status) != 0)
        return SQLITE_IOERR_FSTAT;
    *size = status.st_size;
    return SQLITE_OK;
}

/* As a result that is SQLITE_OK; as a file's properties, none. */
static int answer_zero(sqlite3_file *file)
{
    (void)file;
    return 0;
}

static int do_nothing(sqlite3_file *file, int how)
{
    (void)file, (void)how;
    return SQLITE_OK;
}

static int find_no_lock(sqlite3_file *file, int *is_locked)
{
    (void)file;
    *is_locked = false;
    return SQLITE_OK;
}

static int know_no_control(sqlite3_file *file, int operation, void *argument)
{
    (void)file, (void)operation, (void)argument;
    return SQLITE_NOTFOUND;
}

static int sector_size(sqlite3_file *file)
{
    (void)file;
    return SECTOR_SIZE;
}

static bool is_ours(const char *path)
{
    return path && strncmp(path, DESCRIPTOR_VFS_PREFIX, strlen(DESCRIPTOR_VFS_PREFIX)) == 0;
}

static int open_file(sqlite3_vfs *vfs, const char *path, sqlite3_file *file, int flags, int *got)
{
    static const sqlite3_io_methods methods = {
        .iVersion = 1,
        .xClose = answer_zero,
        .xRead = read_at,
        .xWrite = write_at,
        .xTruncate = truncate_to,
        .xSync = do_nothing,
        .xFileSize = find_size,
        .xLock = do_nothing,
        .xUnlock = do_nothing,
        .xCheckReservedLock = find_no_lock,
        .xFileControl = know_no_control,
        .xSectorSize = sector_size,
        .xDeviceCharacteristics = answer_zero,
    };

    (void)vfs;
    if (!is_ours(path))
        return usual->xOpen(usual, path, file, flags, got);

    int number = (int)strtol(path + strlen(DESCRIPTOR_VFS_PREFIX), NULL, 10);
    *(descriptor_file *)file =
        (descriptor_file){{&methods}, flags & SQLITE_OPEN_MAIN_DB ? number : NOWHERE};
    if (got)
        *got = flags;
    return SQLITE_OK;
}

static int delete_file(sqlite3_vfs *vfs, const char *path, int syncs_folder)
{
    (void)vfs;
    return is_ours(path) ? SQLITE_OK : usual->xDelete(usual, path, syncs_folder);
}

/* If this fails, so does the opening of a database on it. */
static void register_ours(void)
{
    usual = sqlite3_vfs_find(NULL);
    if (!usual)
        return;
    ours = *usual;
    ours.zName = "descriptor";
    ours.szOsFile += sizeof(descriptor_file);
    ours.xOpen = open_file;
    ours.xDelete = delete_file;
    (void)sqlite3_vfs_register(&ours, false);
}

const char *descriptor_vfs(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, register_ours);
    return "descriptor";
}
