/* Another program, run with its output captured. It dies with the thread that started it. */
#ifndef TESTS_SUPPORT_PROCESS_H
#define TESTS_SUPPORT_PROCESS_H

#include "support/scratch.h"

#include <stdbool.h>
#include <sys/types.h>

#define PROCESS_ERRORS_FILE "process-errors"

/* As a shell reports it, the status of a process that a signal ended is this plus the signal. */
enum {
    PROCESS_SIGNALLED = 128
};

typedef struct process_options {
    const char *program; /* a path, or a name on PATH */
    const char *const *args;
    const char *const *env; /* NAME=VALUE, over the test's own, less its MINESWEEPER_ variables */
    const char *folder;     /* to run in; by default the test's own */
    const char *input;      /* its standard input; by default empty */
    void (*prepare)(void);  /* runs in the new process, to set a resource limit, say */
} process_options;

typedef struct process {
    pid_t pid;
    bool has_ended;
    int status;
    char *output, *errors; /* as of the last process_refresh() or process_wait() */
    char captures[SCRATCH_PATH_SIZE];
} process;

process *process_start(const process_options *options);

/* Reads what it has written so far, and notices whether it has ended. Returns `child`. */
process *process_refresh(process *child);

void process_signal(const process *child, int signal_number);

/* Returns once every thread has stopped, which SIGSTOP alone does not ensure. SIGCONT ends it. */
void process_pause(const process *child);

/* The number after `label` in a file of its folder in /proc, such as "status". -1 if none. */
long process_figure(const process *child, const char *file, const char *label);

/* Waits for the end and returns the status. A sanitizer's report fails the test. */
int process_wait(process *child);

/* Starts it and waits for its end. */
process *process_run(const process_options *options);

/* Kills it if it is still running. Every process must be freed, or the run fails. */
void process_free(process *child);

#endif
