/* Options, the environment, exit statuses and the health subcommand. */
#include "support/fixture.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static int count_lines(const char *text)
{
    int count = 0;

    for (; *text; text++)
        count += *text == '\n';
    return count;
}

/* The command exits with the status, having said why in one line that holds `cause`. */
static void assert_fails(const daemon_options *command, int status, const char *cause)
{
    process *run = daemon_run(command);

    require(run->status == status && count_lines(run->errors) == 1 && strstr(run->errors, cause),
            "expected status %d and one line with %s, got %d: %s", status, cause, run->status,
            run->errors);
    ck_assert_str_eq(run->output, "");
    process_free(run);
}

static const char *port_text(buffer *text)
{
    buffer_add_integer(text, server->port);
    return buffer_text(text);
}

START_TEST(standard_output_has_the_address_and_nothing_else)
{
    buffer expected = {0};

    small_game_in_play();
    daemon_terminate(server);
    buffer_add_format(&expected, "listening on http://127.0.0.1:%d\n", server->port);
    ck_assert_str_eq(server->process->output, buffer_text(&expected));
    buffer_free(&expected);
}

START_TEST(an_interrupt_exits_cleanly_too)
{
    small_game_in_play();
    process_signal(server->process, SIGINT);
    ck_assert_int_eq(process_wait(server->process), 0);
}

START_TEST(help_names_every_option_and_subcommand)
{
    static const char *const names[] = {
        "--host",
        "--port",
        "--db",
        "--sync",
        "--threads",
        "--lang",
        "--default-game",
        "--game-ttl",
        "--max-games",
        "--max-db-mb",
        "--cache-mb",
        "--max-records",
        "--max-record-speed",
        "--accounts",
        "--max-accounts",
        "--utc-offset",
        "--analysis",
        "minesweeperd check",
        "minesweeperd salvage",
        "--rate-limit",
        "--trusted-proxy",
        "--cors-origin",
        "--admin-token",
        "--web-fonts",
        "--log-level",
        "--access-log",
        "--version",
        "backup",
        "copy",
        "--to",
        "health",
        "MINESWEEPER_",
    };
    process *help = daemon_run(&(daemon_options){.args = LIST("--help")});
    process *version = daemon_run(&(daemon_options){.args = LIST("--version")});

    ck_assert_int_eq(help->status, 0);
    for (int i = 0; i < LENGTH_OF(names); i++)
        assert_contains(help->output, names[i]);
    ck_assert_int_eq(version->status, 0);
    assert_contains(version->output, "minesweeperd " MINESWEEPERD_VERSION);
    process_free(help);
    process_free(version);
}

START_TEST(a_bad_option_exits_2_and_is_named)
{
    static const char *const options[][2] = {
        {"--colour", NULL},
        {"--port", NULL},
        {"--port", "65536"},
        {"--port", "80x"},
        {"--port", ""},
        {"--host", ""},
        {"--sync", "never"},
        {"--utc-offset", "9"},
        {"--to", "postgresql://"},
        {"--threads", "0"},
        {"--lang", "fr"},
        {"--default-game", "chess"},
        {"--game-ttl", "-1"},
        {"--max-games", "1.5"},
        {"--max-db-mb", "99999999999999999999"},
        {"--cache-mb", "lots"},
        {"--cache-mb", SIZE_MAX > UINT32_MAX ? "1048577" : "4096"},
        {"--max-records", "-1"},
        {"--max-record-speed", "x"},
        {"--rate-limit", "-1"},
        {"--web-fonts", "sometimes"},
        {"--log-level", "loud"},
        {"frobnicate", NULL},
        {"backup", NULL},
        {"copy", NULL},
    };

    for (int i = 0; i < LENGTH_OF(options); i++)
        assert_fails(&(daemon_options){.args = LIST(options[i][0], options[i][1])}, 2,
                     options[i][0]);
    assert_fails(&(daemon_options){.args = LIST("--trusted-proxy", "10.0.0.0/33")}, 2,
                 "10.0.0.0/33");
    assert_fails(&(daemon_options){.env = LIST("MINESWEEPER_GAME_TTL=soon")}, 2,
                 "MINESWEEPER_GAME_TTL");
}

START_TEST(a_stray_word_is_explained)
{
    assert_fails(&(daemon_options){.args = LIST("bakup")}, 2, "unknown command \"bakup\"");
    assert_fails(&(daemon_options){.args = LIST("check", "games.db")}, 2, "with --db");
    assert_fails(&(daemon_options){.args = LIST("backup", "a.db", "b.db")}, 2, "with --db");
    assert_fails(&(daemon_options){.args = LIST("health", "8080")}, 2, "see --help");
}

START_TEST(a_misspelt_variable_is_logged_without_its_value)
{
    server->options.env = LIST("MINESWEEPER_ADMIN_TOKN=hunter2", "MINESWEEPER_GAME_TTL=60");
    daemon_restart(server);
    daemon_terminate(server);
    assert_contains(daemon_log(server), "variable=\"MINESWEEPER_ADMIN_TOKN\"");
    assert_lacks(daemon_log(server), "hunter2");
    assert_lacks(daemon_log(server), "MINESWEEPER_GAME_TTL");
}

START_TEST(no_slip_of_the_hand_prints_a_secret)
{
    static const char *const slips[][2] = {
        {"--db postgresql://ada:hunter2@127.0.0.1/db", NULL},
        {"--db:postgresql://ada:hunter2@127.0.0.1/db", NULL},
        {"--admin-token hunter2", NULL},
        {"MINESWEEPER_ADMIN_TOKEN=hunter2", NULL},
        {"--db", "postgresql:/ada:hunter2@127.0.0.1/db"},
        {"--db", "ada:hunter2@127.0.0.1/db"},
        {"backup", "postgresql://ada:hunter2@127.0.0.1/db"},
        {"salvage", "postgresql://ada:hunter2@127.0.0.1/db"},
    };

    for (int i = 0; i < LENGTH_OF(slips); i++) {
        process *run =
            daemon_run(&(daemon_options){.args = LIST(slips[i][0], slips[i][1]), .db = server->db});

        ck_assert_int_ne(run->status, 0);
        assert_lacks(run->errors, "hunter2");
        process_free(run);
    }
}

START_TEST(a_failed_start_exits_1_and_names_the_cause)
{
    buffer text = {0};
    const char *port = port_text(&text);

    assert_fails(&(daemon_options){.args = LIST("--port", port)}, 1, port);
    assert_fails(&(daemon_options){.db = "no/such/folder/games.db"}, 1, "no/such/folder");
    assert_fails(&(daemon_options){.db = "host=127.0.0.1 dbname=games"}, 1, "postgresql:// URL");
    buffer_free(&text);
}

START_TEST(each_option_is_a_variable_too_and_the_option_wins)
{
    server->options.env = LIST("MINESWEEPER_DEFAULT_GAME=number", "MINESWEEPER_ADMIN_TOKEN=secret",
                               "MINESWEEPER_ACCESS_LOG=on");
    daemon_restart(server);
    assert_json(client_post(user, API "/start", "{}"), "{'game':'number'}");
    assert_status(client_get(user, "/metrics"), 401);
    eventually(strstr(daemon_log(server), API "/start"));
    restart_with("--default-game=minesweeper");
    assert_json(client_post(user, API "/start", "{}"), "{'game':'minesweeper'}");
}

START_TEST(stray_spaces_lock_no_admin_out_and_other_slips_are_logged)
{
    server->options.env = LIST("MINESWEEPER_ADMIN_TOKEN= secret\r", "MINESWEEPER_LANG =ko");
    restart_with("--db", "slip.db\r");
    assert_contains(daemon_log(server), "variable=\"MINESWEEPER_LANG\"");
    assert_contains(daemon_log(server), "making a new database");
    assert_status(client_get(user, "/metrics"), 401);
    client_authorize(user, "secret");
    assert_status(client_get(user, "/metrics"), 200);

    server->options.env = LIST("MINESWEEPER_ADMIN_TOKEN= ");
    daemon_restart(server);
    assert_lacks(daemon_log(server), "making a new database");
    client_authorize(user, NULL);
    assert_status(client_get(user, "/metrics"), 401);
}

START_TEST(the_access_log_has_one_line_a_request_and_is_off_by_default)
{
    client_get(user, API "/difficulties");
    daemon_terminate(server);
    assert_lacks(daemon_log(server), "/difficulties");

    restart_with("--access-log");
    client_get(user, API "/difficulties");
    daemon_terminate(server);
    const char *line = strstr(daemon_log(server), "/difficulties");

    ck_assert_ptr_nonnull(line);
    assert_lacks(line + 1, "/difficulties");
}

START_TEST(the_log_level_silences_lesser_lines)
{
    restart_with("--log-level", "error");
    small_game_in_play();
    daemon_terminate(server);
    ck_assert_str_eq(daemon_log(server), "");
}

START_TEST(a_database_in_memory_leaves_no_file_and_forgets_its_games)
{
    char path[SCRATCH_PATH_SIZE];

    restart_with("--db", ":memory:");
    test_game game = play_adopt(user, play_ranked_win(user, "'player':'Ada'"));

    assert_json(client_get(user, API "/records?noGuess=true"), "{'total':1}");
    ck_assert_int_ne(access(scratch_path(path, server->folder, ":memory:"), F_OK), 0);
    restart_with("--db", ":memory:");
    assert_problem(play_state(&game), 400, "unknown_game", NULL);
}

START_TEST(health_exits_0_only_while_the_server_is_ready)
{
    buffer text = {0};
    const char *port = port_text(&text);
    const daemon_options health = {.args = LIST("health", "--host", "127.0.0.1", "--port", port)};
    process *run = daemon_run(&health);

    ck_assert_int_eq(run->status, 0);
    daemon_terminate(server);
    assert_fails(&health, 1, port);
    process_free(run);
    buffer_free(&text);
}

Suite *test_suite(void)
{
    return fixture_suite("command line", standard_output_has_the_address_and_nothing_else,
                         an_interrupt_exits_cleanly_too, help_names_every_option_and_subcommand,
                         a_bad_option_exits_2_and_is_named, a_stray_word_is_explained,
                         a_misspelt_variable_is_logged_without_its_value,
                         no_slip_of_the_hand_prints_a_secret,
                         a_failed_start_exits_1_and_names_the_cause,
                         each_option_is_a_variable_too_and_the_option_wins,
                         stray_spaces_lock_no_admin_out_and_other_slips_are_logged,
                         the_access_log_has_one_line_a_request_and_is_off_by_default,
                         the_log_level_silences_lesser_lines,
                         a_database_in_memory_leaves_no_file_and_forgets_its_games,
                         health_exits_0_only_while_the_server_is_ready);
}
