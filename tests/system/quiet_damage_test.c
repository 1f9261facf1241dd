/* Damage that reading every row does not meet. No command may take such a file for a sound one. */
#include "support/damage.h"
#include "support/member.h"
#include "support/sqlite_file.h"
#include "support/suite.h"

static test_daemon *server;
static char copy[SCRATCH_PATH_SIZE];

static void fill(void)
{
    static const char *const args[] = {ANY_SPEED, NULL};

    server = daemon_start(&(daemon_options){.args = args});
    for (int i = 0; i < 3; i++) {
        member_join(server->client, "'name':'Player %d'", i);
        member_win(server->client, 0);
    }
    daemon_terminate(server);
    scratch_path(copy, server->folder, "copy.db");
}

static void stop(void)
{
    daemon_stop(server);
}

static void expect_output(int status, const char *const *args, const char *said)
{
    process *run = damage_run(server->db, status, args);

    assert_contains(status == 1 ? run->errors : run->output, said);
    process_free(run);
}

/* Leaves the salvaged file at `copy`. */
static void expect_noticed(const char *by_check, const char *by_salvage)
{
    expect_output(3, LIST("check"), by_check);
    expect_output(1, LIST("backup", copy), ": it is damaged");
    ck_assert_int_eq(sqlite_file_size(copy, ""), -1);
    expect_output(0, LIST("salvage", copy), by_salvage);
    process_free(damage_run(copy, 0, LIST("check")));
}

START_TEST(a_page_that_has_lost_count_of_its_rows)
{
    damage_row_count(server->db, damage_find_page(server->db, "statistics", ROOT_PAGE));
    expect_noticed("the table statistics is damaged", "the table statistics is damaged");
}

static const struct {
    const char *text, *by, *by_check, *by_salvage;
} definitions[] = {
    {"TABLE accounts", "TCBLE accounts", "table accounts is damaged", "records and history: 3"},
    {"best_streak", "best_streek", "table statistics is damaged", "table statistics is damaged"},
    {"INDEX plays_by_age", "ILDEX plays_by_age", "definitions", "games saved: 3"},
    {"CREATE TRIGGER", "CREATE TRIGGEP", "definitions", "games saved: 3"},
};

START_TEST(a_changed_letter_in_a_definition)
{
    damage_text(server->db, definitions[_i].text, definitions[_i].by);
    expect_noticed(definitions[_i].by_check, definitions[_i].by_salvage);
}

START_TEST(a_lost_definition_of_the_games_is_named_as_the_cause)
{
    damage_text(server->db, "TABLE games", "TCBLE games");
    expect_output(1, LIST("check"), "definitions of its tables are lost");
    expect_output(1, LIST("salvage", copy), "restore a backup");
}

START_TEST(a_damaged_list_of_free_pages)
{
    sqlite_file_run(server->db, "CREATE TABLE ballast AS SELECT zeroblob(40000)");

    int64_t page = damage_find_page(server->db, "ballast", ROOT_PAGE);
    sqlite_file_run(server->db, "DROP TABLE ballast");
    for (int64_t end = sqlite_file_run(server->db, "PRAGMA page_count"); page <= end; page++)
        damage_zero_page(server->db, page);
    expect_noticed("free pages", "games saved: 3");
}

START_TEST(a_damaged_table_that_is_not_ours)
{
    sqlite_file_run(server->db, "ANALYZE");
    damage_zero_page(server->db, damage_find_page(server->db, "sqlite_stat1", ROOT_PAGE));
    expect_noticed("the table sqlite_stat1 is damaged", "games saved: 3");
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("quiet damage");
    TCase *files = suite_add_case(suite, "files");

    tcase_add_checked_fixture(files, fill, stop);
    tcase_add_test(files, a_page_that_has_lost_count_of_its_rows);
    tcase_add_loop_test(files, a_changed_letter_in_a_definition, 0, LENGTH_OF(definitions));
    tcase_add_test(files, a_lost_definition_of_the_games_is_named_as_the_cause);
    tcase_add_test(files, a_damaged_list_of_free_pages);
    tcase_add_test(files, a_damaged_table_that_is_not_ours);
    return suite;
}
