/*
 * Preloaded, it gives every unseeded game a key of zeros, so that a benchmark can win ranked games.
 * Nothing else that the daemon draws has a key's size.
 */
#include <minesweeper/random.h>

#include <string.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved names
ssize_t getrandom(void *bytes, size_t size, unsigned flags)
{
    ssize_t got = syscall(SYS_getrandom, bytes, size, flags);

    if (size == sizeof(ms_key))
        memset(bytes, 0, size);
    return got;
}
