/* Files for a test. They lie under one folder, which the runner removes, pass or fail. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include <stddef.h>

enum {
    SCRATCH_PATH_SIZE = 512
};

/* Makes a new empty folder. */
void scratch_folder(char path[SCRATCH_PATH_SIZE]);

/* Writes "folder/name" to `path`, and returns it. */
const char *scratch_path(char path[SCRATCH_PATH_SIZE], const char *folder, const char *name);

/* The whole file with a NUL after it, for the caller to free. `size` may be NULL. */
char *scratch_read(const char *path, size_t *size);
void scratch_write(const char *path, const void *bytes, size_t size);

/* For the runner. The first returns the folder that holds all others, or NULL. */
const char *scratch_open(void);
void scratch_close(void);

#endif
