/* The number game. */
#include "support/fixture.h"

#define UP "UP 👍"
#define DOWN "DOWN 👎"
#define CORRECT "CORRECT 🎉"

static test_game start_number(void)
{
    return play_start(user, "{'game':'number'}");
}

static const reply *guess(const test_game *game, int number)
{
    return play_with(game, "/guess", "'guess':%d", number);
}

/* Halves the range until it wins, which takes at most seven guesses. Returns the number. */
static int find_number(const test_game *game)
{
    int low = 1;
    int high = 100;

    for (int attempt = 1; attempt <= 7; attempt++) {
        int middle = (low + high) / 2;
        const reply *answer = guess(game, middle);
        const char *hint = reply_text(answer, "hint");

        assert_json(answer, "{'attempts':%d}", attempt);
        ck_assert_uint_eq(json_object_size(answer->json), 2);
        if (strcmp(hint, CORRECT) == 0)
            return middle;
        if (strcmp(hint, UP) == 0) {
            low = middle + 1;
        } else {
            ck_assert_str_eq(hint, DOWN);
            high = middle - 1;
        }
    }
    fail_at(__FILE__, __LINE__, "the hints contradict each other");
}

/* A game that a guess of 1 has not won. */
static test_game guessed_once(void)
{
    for (;;) {
        test_game game = start_number();

        if (strcmp(reply_text(guess(&game, 1), "hint"), UP) == 0)
            return game;
    }
}

START_TEST(a_start_gives_a_message_an_id_and_the_game)
{
    const reply *started = client_post(user, API "/start", "game=number");
    test_game game = play_adopt(user, started);

    assert_json(started, "{'game':'number'}");
    assert_contains(reply_text(started, "message"), "100");
    ck_assert_uint_eq(json_object_size(started->json), 3);
    assert_json(play_state(&game),
                "{'gameId':'%s','game':'number','status':'playing','attempts':0,'hint':null}",
                game.id);
}

START_TEST(halving_finds_numbers_from_all_over_the_range)
{
    int by_quarter[4] = {0};

    for (int i = 0; i < 80; i++) {
        test_game game = start_number();

        by_quarter[(find_number(&game) - 1) / 25]++;
    }
    for (int i = 0; i < LENGTH_OF(by_quarter); i++)
        ck_assert_int_gt(by_quarter[i], 0);
}

START_TEST(a_win_ends_the_game)
{
    test_game game = start_number();
    int number = find_number(&game);
    const reply *won = play_state(&game);

    assert_json(won, "{'status':'won','hint':'" CORRECT "'}");
    assert_problem(guess(&game, number), 409, "game_over", NULL);
    daemon_restart(server);
    ck_assert(replies_agree(won, play_state(&game), ""));
}

START_TEST(a_bad_guess_is_no_attempt)
{
    static const bad_body guesses[] = {
        {"'guess':0", "guess"},    {"'guess':101", "guess"},  {"'guess':50.5", "guess"},
        {"'guess':'ab'", "guess"}, {"'guess':null", "guess"}, {"'guess':4294967346", "guess"},
    };
    test_game game = guessed_once();

    assert_all_refused(&game, "/guess", guesses);
    assert_json(play_state(&game), "{'attempts':1,'hint':'" UP "'}");
    assert_json(guess(&game, 100), "{'attempts':2}");
}

START_TEST(a_guess_takes_a_version_and_ignores_unknown_fields)
{
    test_game game = guessed_once();
    const reply *stale = play_with(&game, "/guess", "'guess':1,'version':0");

    assert_problem(stale, 409, "version_conflict", NULL);
    ck_assert_int_eq(reply_int(stale, "version"), 1);
    assert_json(play_with(&game, "/guess", "'guess':'1','version':1,'nickname':{'a':[1]}"),
                "{'hint':'" UP "','attempts':2}");
}

START_TEST(each_game_refuses_the_routes_of_the_other)
{
    test_game number = start_number();
    test_game mines = small_game_in_play();
    const reply *refusals[] = {
        guess(&mines, 50),
        play_dig(&number, 0, 0),
        play_flag(&number, 0, 0),
        play_chord(&number, 0, 0),
        play_hint(&number),
        play_resign(&number),
        play_replay(&number),
        play_with(&number, "/moves", "'moves':[{'action':'dig','row':0,'col':0}]"),
        play_with(&number, "/player", "'player':'Ada'"),
        play_with(&number, "/analyze", "'lang':'en'"),
        client_get(user, API "/events?gameId=%s", number.id),
    };

    for (int i = 0; i < LENGTH_OF(refusals); i++)
        assert_problem(refusals[i], 400, "wrong_game", NULL);
}

static const reply *post_json(const char *body)
{
    return client_send(user, &(client_request){.target = API "/guess",
                                               .headers = LIST("Content-Type: application/json"),
                                               .body = body});
}

START_TEST(with_two_options_it_serves_clients_of_the_korean_number_api)
{
    restart_with("--default-game", "number", "--lang", "ko");
    const reply *started =
        client_send(user, &(client_request){.method = "POST", .target = API "/start"});
    test_game game = play_adopt(user, started);

    ck_assert_str_eq(reply_text(started, "message"), "새로운 게임을 시작합니다! 1부터 100 사이의 "
                                                     "숫자를 맞춰보세요. 🤔");
    find_number(&game);

    const reply *placeholder = post_json("{\"gameId\":\"your-game-id\",\"guess\":50}");
    const reply *unknown = post_json("{\n    \"gameId\": \"" UNUSED_ID "\",\n    \"guess\": 50\n}");
    const reply *malformed = post_json("{\"gameId\":");

    assert_problem(placeholder, 400, "unknown_game", NULL);
    assert_problem(unknown, 400, "unknown_game", NULL);
    assert_problem(malformed, 400, "invalid_request", NULL);
    ck_assert_str_eq(reply_text(placeholder, "message"), "존재하지 않는 게임 ID입니다.");
    ck_assert_str_eq(reply_text(unknown, "message"), "존재하지 않는 게임 ID입니다.");
    ck_assert_str_eq(reply_text(malformed, "message"), "요청 형식을 확인해주세요");
}

Suite *test_suite(void)
{
    return fixture_suite("number", a_start_gives_a_message_an_id_and_the_game,
                         halving_finds_numbers_from_all_over_the_range, a_win_ends_the_game,
                         a_bad_guess_is_no_attempt,
                         a_guess_takes_a_version_and_ignores_unknown_fields,
                         each_game_refuses_the_routes_of_the_other,
                         with_two_options_it_serves_clients_of_the_korean_number_api);
}
