#include "bench/usage.h"

#include "support/cluster.h"
#include "support/database.h"
#include "support/suite.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* Fields of /proc/PID/stat, numbered as in proc(5). */
enum {
    STAT_PID = 1,
    STAT_PARENT = 4,
    STAT_FIRST_TIME = 14, /* user and system time, then the same of its dead children */
    STAT_LAST_TIME = 17,
    STAT_RESIDENT_PAGES = 24,
    STAT_FIELDS,
};

/* False if the process has gone. */
static bool read_stat(const char *path, long long fields[STAT_FIELDS])
{
    char line[1024];
    FILE *file = fopen(path, "re");

    if (!file)
        return false;
    char *next = fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    (void)fclose(file);
    if (!next)
        return false;

    fields[STAT_PID] = strtoll(line, NULL, 10);
    next += strlen(") S");
    for (int i = STAT_PARENT; i < STAT_FIELDS; i++)
        fields[i] = strtoll(next, &next, 10);
    return true;
}

double usage_cpu_seconds(pid_t pid)
{
    clockid_t cpu_clock;
    struct timespec used;

    require(clock_getcpuclockid(pid, &cpu_clock) == 0 && clock_gettime(cpu_clock, &used) == 0,
            "process %d has gone", pid);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

double usage_family_cpu_seconds(pid_t pid)
{
    long long ticks = 0;
    glob_t all;

    require(glob("/proc/[0-9]*/stat", 0, NULL, &all) == 0, "cannot list the processes");
    for (size_t i = 0; i < all.gl_pathc; i++) {
        long long fields[STAT_FIELDS];

        if (!read_stat(all.gl_pathv[i], fields) ||
            (fields[STAT_PID] != pid && fields[STAT_PARENT] != pid))
            continue;
        for (int field = STAT_FIRST_TIME; field <= STAT_LAST_TIME; field++)
            ticks += fields[field];
    }
    globfree(&all);
    return (double)ticks / (double)sysconf(_SC_CLK_TCK);
}

double usage_server_cpu_seconds(const test_daemon *server)
{
    return usage_cpu_seconds(server->process->pid) +
           (database_is_postgres(server->db) ? usage_family_cpu_seconds(cluster_postmaster()) : 0);
}

double usage_resident_bytes(pid_t pid)
{
    char path[sizeof "/proc/-2147483648/stat"];
    long long fields[STAT_FIELDS];

    (void)snprintf(path, sizeof path, "/proc/%d/stat", pid);
    require(read_stat(path, fields), "process %d has gone", pid);
    return (double)(fields[STAT_RESIDENT_PAGES] * sysconf(_SC_PAGESIZE));
}

double usage_stolen_seconds(void)
{
    enum {
        STEAL_COLUMN = 8
    };
    char line[256];
    char *next = line + strlen("cpu");
    long long ticks = 0;
    FILE *file = fopen("/proc/stat", "re");

    require(file && fgets(line, sizeof line, file), "cannot read /proc/stat");
    (void)fclose(file);
    for (int column = 1; column <= STEAL_COLUMN; column++)
        ticks = strtoll(next, &next, 10);
    return (double)ticks / (double)sysconf(_SC_CLK_TCK);
}
