#include "support/process.h"

#include "support/suite.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CANNOT_RUN = 127,
    STREAM_COUNT = 3,
};

/* By descriptor. */
static const char *const stream_files[STREAM_COUNT] = {"input", "output", PROCESS_ERRORS_FILE};

static size_t list_length(const char *const *list)
{
    size_t length = 0;

    while (list && list[length])
        length++;
    return length;
}

static char **make_arguments(const process_options *options)
{
    size_t count = list_length(options->args);
    char **arguments = allocated(calloc(count + 2, sizeof *arguments));

    arguments[0] = (char *)options->program;
    for (size_t i = 0; i < count; i++)
        arguments[i + 1] = (char *)options->args[i];
    return arguments;
}

static void set_variable(char **environment, const char *setting)
{
    size_t name_length = strcspn(setting, "=") + 1;

    while (*environment && strncmp(*environment, setting, name_length) != 0)
        environment++;
    *environment = (char *)setting;
}

static char **make_environment(const char *const *settings)
{
    static const char prefix[] = "MINESWEEPER_";
    size_t room = list_length((const char *const *)environ) + list_length(settings) + 1;
    char **environment = allocated(calloc(room, sizeof *environment));

    for (char **inherited = environ; *inherited; inherited++) {
        if (strncmp(*inherited, prefix, strlen(prefix)) != 0)
            set_variable(environment, *inherited);
    }
    for (; settings && *settings; settings++)
        set_variable(environment, *settings);
    return environment;
}

static int open_stream(const process *child, int descriptor, const char *contents)
{
    char path[SCRATCH_PATH_SIZE];

    scratch_path(path, child->captures, stream_files[descriptor]);
    scratch_write(path, contents, strlen(contents));
    int file =
        open(path, O_CLOEXEC | (descriptor == STDIN_FILENO ? O_RDONLY : O_WRONLY | O_APPEND));

    require(file >= 0, "cannot open %s: %s", path, strerror(errno));
    return file;
}

static _Noreturn void become(const process_options *options, const int streams[STREAM_COUNT],
                             char **arguments, char **environment)
{
    for (int descriptor = 0; descriptor < STREAM_COUNT; descriptor++) {
        if (dup2(streams[descriptor], descriptor) < 0)
            _exit(CANNOT_RUN);
    }
    if (options->prepare)
        options->prepare();
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && (!options->folder || chdir(options->folder) == 0))
        execvpe(options->program, arguments, environment);
    perror(options->program);
    _exit(CANNOT_RUN);
}

process *process_start(const process_options *options)
{
    process *child = allocated(calloc(1, sizeof *child));

    scratch_folder(child->captures);
    char **arguments = make_arguments(options);
    char **environment = make_environment(options->env);
    const int streams[STREAM_COUNT] = {
        open_stream(child, STDIN_FILENO, options->input ? options->input : ""),
        open_stream(child, STDOUT_FILENO, ""),
        open_stream(child, STDERR_FILENO, ""),
    };

    child->pid = fork();
    require(child->pid >= 0, "cannot fork: %s", strerror(errno));
    if (child->pid == 0)
        become(options, streams, arguments, environment);
    for (int i = 0; i < STREAM_COUNT; i++)
        close(streams[i]);
    free(arguments);
    free(environment);
    return process_refresh(child);
}

static bool notice_end(process *child)
{
    int status;

    if (!child->has_ended && waitpid(child->pid, &status, WNOHANG) == child->pid) {
        child->has_ended = true;
        child->status =
            WIFEXITED(status) ? WEXITSTATUS(status) : PROCESS_SIGNALLED + WTERMSIG(status);
    }
    return child->has_ended;
}

static void reread(const process *child, int descriptor, char **text)
{
    char path[SCRATCH_PATH_SIZE];

    free(*text);
    *text = scratch_read(scratch_path(path, child->captures, stream_files[descriptor]), NULL);
}

process *process_refresh(process *child)
{
    notice_end(child);
    reread(child, STDOUT_FILENO, &child->output);
    reread(child, STDERR_FILENO, &child->errors);
    return child;
}

void process_signal(const process *child, int signal_number)
{
    if (!child->has_ended)
        require(kill(child->pid, signal_number) == 0, "cannot signal: %s", strerror(errno));
}

void process_pause(const process *child)
{
    siginfo_t change = {0};

    process_signal(child, SIGSTOP);
    require(waitid(P_PID, (id_t)child->pid, &change, WSTOPPED | WEXITED | WNOWAIT) == 0 &&
                change.si_code == CLD_STOPPED,
            "the process has not paused");
}

long process_figure(const process *child, const char *file, const char *label)
{
    char text[SCRATCH_PATH_SIZE];
    long figure = -1;

    (void)snprintf(text, sizeof text, "/proc/%d/%s", (int)child->pid, file);

    FILE *lines = allocated(fopen(text, "re"));
    while (fgets(text, sizeof text, lines)) {
        if (strncmp(text, label, strlen(label)) == 0)
            figure = strtol(text + strlen(label), NULL, 10);
    }
    require(fclose(lines) == 0, "cannot read a process's %s", file);
    return figure;
}

int process_wait(process *child)
{
    eventually(notice_end(child));
    process_refresh(child);
    require(!strstr(child->errors, "Sanitizer:") && !strstr(child->errors, "runtime error:"),
            "a sanitizer has reported a fault; see the standard error below");
    return child->status;
}

process *process_run(const process_options *options)
{
    process *child = process_start(options);

    process_wait(child);
    return child;
}

void process_free(process *child)
{
    char path[SCRATCH_PATH_SIZE];

    if (!child)
        return;
    process_signal(child, SIGKILL);
    process_wait(child);
    require(unlink(scratch_path(path, child->captures, PROCESS_ERRORS_FILE)) == 0,
            "cannot remove %s: %s", path, strerror(errno));
    free(child->output);
    free(child->errors);
    free(child);
}
