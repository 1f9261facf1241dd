/* The shell examples of the documentation, against the daemon. */
#include "support/fixture.h"

#include <regex.h>
#include <stdlib.h>
#include <unistd.h>

/* Printed after each example, to tell their outputs apart. */
#define SEPARATOR "-- end of an example --"

/* What differs from run to run, and the layout of what does not. */
#define INCIDENTAL                                                                                 \
    "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\"[a-zA-Z]+(Ms|PerSecond)\": ?([0-9.]+|null)|"      \
    "[0-9]+\\.[0-9]+ ?s\\b|127\\.0\\.0\\.1:[0-9]+|localhost:[0-9]+|[[:space:]]"

enum {
    MAX_EXAMPLES = 64
};

typedef struct example {
    const char *commands;
    const char *output; /* as the page shows it, or NULL */
} example;

static process *run(process_options options)
{
    buffer url = {0};

    buffer_add_format(&url, "MINESWEEPER_URL=%s", server->url);
    options.env = LIST(buffer_text(&url));
    process *child = process_run(&options);

    buffer_free(&url);
    return child;
}

/* Adds `text` with every match of `pattern` replaced. */
static void add_replacing(buffer *out, const char *text, const char *pattern, const char *with)
{
    regex_t compiled;
    regmatch_t match;

    ck_assert_int_eq(regcomp(&compiled, pattern, REG_EXTENDED), 0);
    for (; regexec(&compiled, text, 1, &match, 0) == 0; text += match.rm_eo) {
        buffer_add(out, text, match.rm_so);
        buffer_add_text(out, with);
    }
    buffer_add_text(out, text);
    regfree(&compiled);
}

/* Ends the string at the next `mark`, moves past that, and returns what came before it. */
static char *cut_at(char **text, const char *mark)
{
    char *before = *text;
    char *found = strstr(before, mark);

    require(found, "no %s follows: %s", mark, before);
    *found = '\0';
    *text = found + strlen(mark);
    return before;
}

static bool begins_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* An example is an `sh` block that calls the server. Its output is the block right after it. */
static int find_examples(char *page, example examples[MAX_EXAMPLES])
{
    int count = 0;

    while (strstr(page, "```sh\n")) {
        cut_at(&page, "```sh\n");
        example found = {.commands = cut_at(&page, "```")};

        page += strspn(page, "\n");
        if (begins_with(page, "```text\n") || begins_with(page, "```json\n")) {
            cut_at(&page, "\n");
            found.output = cut_at(&page, "```");
        }
        if (strstr(found.commands, "curl ") || strstr(found.commands, "examples/")) {
            require(count < MAX_EXAMPLES, "too many examples");
            examples[count++] = found;
        }
    }
    return count;
}

/* Runs them in one shell. An HTTP error fails an example, unless the page shows its output. */
static process *run_examples(const example *examples, int count)
{
    char folder[SCRATCH_PATH_SIZE];
    char link[SCRATCH_PATH_SIZE];
    char *programs = allocated(realpath("examples", NULL));
    buffer script = {0};

    scratch_folder(folder);
    ck_assert_int_eq(symlink(programs, scratch_path(link, folder, "examples")), 0);
    for (int i = 0; i < count; i++) {
        buffer_add_format(&script, "curl() { command curl %s \"$@\"; }\n",
                          examples[i].output ? "" : "--fail-with-body");
        add_replacing(&script, examples[i].commands, "(localhost|127\\.0\\.0\\.1):8080",
                      server->url + strlen("http://"));
        buffer_add_text(&script, "echo '" SEPARATOR "'\n");
    }
    process *shell = run((process_options){
        .program = "bash",
        .args = LIST("-eu", "-o", "pipefail", "-c", buffer_text(&script)),
        .folder = folder,
    });

    buffer_free(&script);
    free(programs);
    return shell;
}

static void assert_shown_truly(const example *shown, const char *output)
{
    buffer expected = {0};
    buffer actual = {0};

    add_replacing(&expected, shown->output, INCIDENTAL, "");
    add_replacing(&actual, output, INCIDENTAL, "");
    require(strcmp(buffer_text(&expected), buffer_text(&actual)) == 0, "%sprints\n%s\nand not\n%s",
            shown->commands, output, shown->output);
    buffer_free(&expected);
    buffer_free(&actual);
}

static void assert_examples_work(const char *path)
{
    char *page = scratch_read(path, NULL);
    example examples[MAX_EXAMPLES];
    int count = find_examples(page, examples);

    require(count > 0, "%s has no examples", path);
    process *shell = run_examples(examples, count);
    char *outputs = shell->output;

    for (int i = 0; i < count; i++) {
        require(strstr(outputs, SEPARATOR), "%sfails: %s", examples[i].commands, outputs);
        const char *output = cut_at(&outputs, SEPARATOR);

        if (examples[i].output)
            assert_shown_truly(&examples[i], output);
    }
    process_free(shell);
    free(page);
}

START_TEST(the_examples_of_the_readme_work)
{
    assert_examples_work("README.md");
}

START_TEST(the_examples_of_the_api_guide_work)
{
    assert_examples_work("docs/api.md");
}

START_TEST(the_examples_of_the_page_on_bots_work)
{
    assert_examples_work("docs/bots.md");
}

START_TEST(the_examples_of_the_page_on_accounts_work)
{
    assert_examples_work("docs/accounts.md");
}

START_TEST(the_examples_of_challenges_work)
{
    assert_examples_work("docs/challenges.md");
}

Suite *test_suite(void)
{
    return fixture_suite("examples", the_examples_of_the_readme_work,
                         the_examples_of_the_api_guide_work, the_examples_of_challenges_work,
                         the_examples_of_the_page_on_accounts_work,
                         the_examples_of_the_page_on_bots_work);
}
