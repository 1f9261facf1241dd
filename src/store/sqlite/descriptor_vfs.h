/* Lets SQLite write a new database to a file that has no name, which it cannot do by itself. */
#ifndef STORE_SQLITE_DESCRIPTOR_VFS_H
#define STORE_SQLITE_DESCRIPTOR_VFS_H

/*
 * On this VFS, this prefix and a descriptor's number name that open file. It is never locked,
 * synced or closed, and cannot be rolled back. Any other path means what it always does.
 */
#define DESCRIPTOR_VFS_PREFIX "/minesweeperd-descriptor/"

/* Returns its name. */
const char *descriptor_vfs(void);

#endif
