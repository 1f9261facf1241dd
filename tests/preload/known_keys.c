/*
 * Preloaded, it gives unseeded games keys that count up from $FIRST_KEY, so that a test meets the
 * same boards in every run. With a first key of 0, all keys are 0. Nothing else that the daemon
 * draws has a key's size.
 */
#include <minesweeper/random.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

static void write_next_key(unsigned char *bytes)
{
    static atomic_uint drawn;
    const char *given = getenv("FIRST_KEY");
    unsigned long long first = given ? strtoull(given, NULL, 10) : 0;
    unsigned long long number = first ? first + drawn++ : 0;

    for (size_t i = 0; i < sizeof(ms_key); i++, number >>= 8)
        bytes[i] = (unsigned char)number;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved names
ssize_t getrandom(void *bytes, size_t size, unsigned flags)
{
    ssize_t got = syscall(SYS_getrandom, bytes, size, flags);

    if (size == sizeof(ms_key))
        write_next_key(bytes);
    return got;
}

/* Without this, AddressSanitizer refuses to run behind a preloaded library. */
// NOLINTBEGIN(*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the sanitizer fixes the name
const char *__asan_default_options(void);
const char *__asan_default_options(void)
{
    return "verify_asan_link_order=0";
}
// NOLINTEND(*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
