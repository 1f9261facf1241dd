/* The database of every release opens whole. `make check-postgres` runs this too, on its dumps. */
#include "support/cluster.h"
#include "support/daemon.h"
#include "support/database.h"
#include "support/play.h"
#include "support/sqlite_file.h"
#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    RELEASED_SCHEMAS = 2
};

static char *read_fixture(bool is_postgres, int schema, const char *extension)
{
    char path[SCRATCH_PATH_SIZE];

    (void)snprintf(path, sizeof path, "tests/fixtures/%s-%d.%s",
                   is_postgres ? "postgres" : "sqlite", schema, extension);
    return scratch_read(path, NULL);
}

static void expect_play_to_go_on(client *user, const reply *state)
{
    test_game game = play_adopt(user, state);

    if (strcmp(reply_text(state, "game"), "number") == 0)
        assert_json(play_with(&game, "/guess", "'guess':1"), "{'attempts':%d}",
                    reply_int(state, "attempts") + 1);
    else
        assert_json(play_dig(&game, 3, 3), "{'version':%d}", reply_int(state, "version") + 1);
}

static void expect_reply(client *user, const char *line)
{
    json_t *expected = allocated(json_loads(line, 0, NULL));
    const char *target = json_string_value(json_object_get(expected, "target"));

    client_authorize(user, json_string_value(json_object_get(expected, "token")));
    const reply *answer = client_get(user, API "/%s", target);
    char *fields = allocated(json_dumps(json_object_get(expected, "reply"), 0));
    const char *status = json_string_value(reply_find(answer, "status"));

    assert_json(answer, "%s", fields);
    if (status && (strcmp(status, "ready") == 0 || strcmp(status, "playing") == 0))
        expect_play_to_go_on(user, answer);
    free(fields);
    json_decref(expected);
}

START_TEST(a_released_database_gives_the_replies_that_it_gave_then)
{
    char folder[SCRATCH_PATH_SIZE];
    char db[SCRATCH_PATH_SIZE];

    scratch_folder(folder);
    database_create(folder, db);

    bool is_postgres = database_is_postgres(db);
    char *dump = read_fixture(is_postgres, _i, "sql");
    char *replies = read_fixture(is_postgres, _i, "jsonl");
    (is_postgres ? cluster_run : sqlite_file_run)(db, dump);

    /* The games date from their release, so they are given all the time there is. */
    test_daemon *server = daemon_start(&(daemon_options){
        .db = db, .args = LIST("--game-ttl", "2147483647"), .env = LIST(DEFAULT_ZONE)});
    int count = 0;
    for (char *rest, *line = strtok_r(replies, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest), count++)
        expect_reply(server->client, line);
    ck_assert_int_gt(count, 15);
    daemon_stop(server);

    (is_postgres ? cluster_check : sqlite_file_check)(db);
    database_drop(db);
    free(dump);
    free(replies);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("schemas");

    tcase_add_loop_test(suite_add_case(suite, "released"),
                        a_released_database_gives_the_replies_that_it_gave_then, 1,
                        RELEASED_SCHEMAS + 1);
    return suite;
}
