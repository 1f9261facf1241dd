/* What counts towards a client's hourly limits on new games, and on new accounts. */
#include "support/challenge.h"
#include "support/fixture.h"

#include <stdio.h>

#define BEHIND_A_PROXY "--trusted-proxy", "127.0.0.1", "--rate-limit", "1000000"

/* A client on the same machine has no limits, so this one comes through the proxy. */
static const reply *post_from_afar(const char *target, const char *body)
{
    return client_send(user, &(client_request){.target = target,
                                               .headers = LIST("X-Forwarded-For: 192.0.2.1"),
                                               .body = body});
}

static const reply *start_board(const test_challenge *held, int number)
{
    char body[96];

    (void)snprintf(body, sizeof body, "challengeId=%s&boardNumber=%d", held->id, number);
    return post_from_afar(API "/start", body);
}

START_TEST(a_new_attempt_counts_as_a_new_game_and_asking_for_it_again_does_not)
{
    restart_with(BEHIND_A_PROXY, "--max-games", "8"); /* two new games an hour */
    member_join(user, "'name':'Ada'");
    test_challenge held = challenge_make(user, "'boards':3");

    for (int board = 1; board <= 2; board++) {
        test_game game = play_adopt(user, start_board(&held, board));

        assert_json(start_board(&held, board), "{'gameId':'%s'}", game.id);
        play_resign(&game);
    }
    assert_problem(start_board(&held, 3), 429, "rate_limited", NULL);
    assert_json(challenge_read(user, &held), "{'you':{'status':'playing','played':2}}");
}

START_TEST(renamings_accounts_and_challenges_share_one_limit_which_spares_the_admin)
{
    int renamings = 0;

    restart_with(BEHIND_A_PROXY, "--admin-token", ADMIN_TOKEN);
    member_join(user, "'name':'Ada'");
    for (; post_from_afar(API "/account", "name=Ada")->status == 200; client_forget(user))
        require(++renamings < 4000, "never refused");
    ck_assert_int_ge(renamings, 3000);

    /* The allowance grows back by one in about a second, so a few may still get through. */
    for (const char *const *target = LIST(API "/accounts", API "/challenges"); *target; target++) {
        for (int made = 0; post_from_afar(*target, "{}")->status != 429; made++)
            require(made < 10, "%s is not held to the limit", *target);
    }

    client_authorize(user, ADMIN_TOKEN);
    for (int i = 0; i < 10; i++)
        assert_status(post_from_afar(API "/accounts", "{}"), 200);
}

Suite *test_suite(void)
{
    return fixture_suite("hourly limits",
                         a_new_attempt_counts_as_a_new_game_and_asking_for_it_again_does_not,
                         renamings_accounts_and_challenges_share_one_limit_which_spares_the_admin);
}
