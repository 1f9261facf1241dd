#include "support/scratch.h"

#include "support/suite.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    WALK_DESCRIPTORS = 16
};

static char root[SCRATCH_PATH_SIZE];

const char *scratch_open(void)
{
    const char *parent = getenv("TMPDIR");
    int length =
        snprintf(root, sizeof root, "%s/minesweeper-test-XXXXXX", parent ? parent : "/tmp");

    if (length < 0 || length >= SCRATCH_PATH_SIZE || !mkdtemp(root))
        return NULL;
    /* Servers that drop their privileges must be able to reach a folder that is opened to them. */
    return chmod(root, S_IRWXU | S_IXGRP | S_IXOTH) == 0 ? root : NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void scratch_close(void)
{
    if (nftw(root, remove_entry, WALK_DESCRIPTORS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) != 0)
        perror(root);
}

const char *scratch_path(char path[SCRATCH_PATH_SIZE], const char *folder, const char *name)
{
    int length = snprintf(path, SCRATCH_PATH_SIZE, "%s/%s", folder, name);

    require(length > 0 && length < SCRATCH_PATH_SIZE, "%s/%s is too long a path", folder, name);
    return path;
}

void scratch_folder(char path[SCRATCH_PATH_SIZE])
{
    scratch_path(path, root, "XXXXXX");
    require(mkdtemp(path), "cannot make %s: %s", path, strerror(errno));
}

char *scratch_read(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rbe");
    struct stat status;

    require(file && fstat(fileno(file), &status) == 0, "cannot read %s: %s", path, strerror(errno));
    char *text = allocated(malloc((size_t)status.st_size + 1));
    size_t length = fread(text, 1, (size_t)status.st_size, file);

    require(!ferror(file) && fclose(file) == 0, "cannot read %s", path);
    text[length] = '\0';
    if (size)
        *size = length;
    return text;
}

void scratch_write(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wbe");

    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0,
            "cannot write %s: %s", path, strerror(errno));
}
