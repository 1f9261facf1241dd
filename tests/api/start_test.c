/* POST /start, and the first dig. */
#include "support/fixture.h"

#include <stdlib.h>

/* The replay of a game that is dug once and given up, which shows where its mines were laid. */
static const reply *laid_by(const char *body, int row, int col)
{
    char *json = with_double_quotes(body);
    test_game game = play_start(user, "%s", json);

    assert_status(play_dig(&game, row, col), 200);
    play_resign(&game);
    free(json);
    return play_replay(&game);
}

START_TEST(a_new_game_is_easy_ranked_and_hidden)
{
    const reply *started = client_post(user, API "/start", "{}");

    assert_json(started,
                "{'game':'minesweeper','player':null,'difficulty':'easy','rows':9,'cols':9,"
                "'mines':10,'noGuess':false,'ranked':true,'status':'ready','version':0,"
                "'lastMove':null,'minesLeft':10,'opened':0,'progress':0,'score':0,'hintsLeft':3,"
                "'elapsedMs':0}");
    ck_assert_int_eq(reply_length(started, "board"), 9);
    for (int i = 0; i < 81; i++)
        ck_assert_int_eq(play_cell(started, i / 9, i % 9), '#');
    ck_assert_str_ne(reply_text(started, "message"), "");
    ck_assert_ptr_null(reply_find(started, "stats"));
}

START_TEST(each_difficulty_has_its_size_and_is_listed)
{
    static const struct {
        const char *asked, *name;
        int rows, cols, mines;
    } levels[] = {
        {"easy", "easy", 9, 9, 10},     {"medium", "medium", 16, 16, 40},
        {"hard", "hard", 24, 24, 99},   {"expert", "expert", 16, 30, 99},
        {"beginner", "easy", 9, 9, 10}, {"intermediate", "medium", 16, 16, 40},
    };

    for (int i = 0; i < LENGTH_OF(levels); i++) {
        const reply *started = client_post(user, API "/start", "difficulty=%s", levels[i].asked);

        assert_json(started, "{'difficulty':'%s','rows':%d,'cols':%d,'mines':%d,'ranked':true}",
                    levels[i].name, levels[i].rows, levels[i].cols, levels[i].mines);
        ck_assert_int_eq(reply_length(started, "board"), levels[i].rows);
        ck_assert_int_eq(strlen(reply_text(started, "board.0")), levels[i].cols);
    }
    assert_json(client_get(user, API "/difficulties"),
                "{'difficulties':[{'name':'easy','rows':9,'cols':9,'mines':10},"
                "{'name':'medium','rows':16,'cols':16,'mines':40},"
                "{'name':'hard','rows':24,'cols':24,'mines':99},"
                "{'name':'expert','rows':16,'cols':30,'mines':99}]}");
}

START_TEST(a_size_or_a_layout_makes_a_custom_board)
{
    assert_json(client_post(user, API "/start", "{'rows':1,'cols':2,'mines':1}"),
                "{'difficulty':'custom','ranked':false,'board':['##']}");
    assert_json(client_post(user, API "/start", "difficulty=custom&rows=9&cols=9&mines=10"),
                "{'difficulty':'custom','ranked':false}");
    assert_json(client_post(user, API "/start", "{'rows':255,'cols':255,'mines':65024}"),
                "{'rows':255,'cols':255,'minesLeft':65024}");
    assert_json(client_post(user, API "/start", "{'difficulty':'custom'," SMALL_LAYOUT "}"),
                "{'difficulty':'custom','rows':3,'cols':4,'mines':2,'ranked':false,"
                "'board':['####','####','####']}");
}

START_TEST(values_out_of_range_are_refused)
{
    static const bad_body bodies[] = {
        {"{'difficulty':'insane'}", "difficulty"},
        {"{'game':'chess'}", "game"},
        {"{'firstDig':'any'}", "firstDig"},
        {"{'rows':0,'cols':5,'mines':1}", "rows"},
        {"{'rows':256,'cols':5,'mines':1}", "rows"},
        {"{'rows':5,'cols':256,'mines':1}", "cols"},
        {"{'rows':5,'cols':5,'mines':0}", "mines"},
        {"{'rows':5,'cols':5,'mines':25}", "mines"},
        {"{'rows':1,'cols':1,'mines':1}", "mines"},
        {"{'rows':5,'cols':5}", "mines"},
        {"{'rows':5,'mines':5}", "cols"},
        {"{'seed':1.5}", "seed"},
        {"{'seed':true}", "seed"},
        {"{'layout':[]}", NULL},
        {"{'layout':['']}", NULL},
        {"{'layout':['...']}", "layout"},
        {"{'layout':['**']}", "layout"},
        {"{'layout':['*.','.']}", NULL},
        {"{'layout':['*.','.x']}", NULL},
        {"{'layout':['*.',7]}", NULL},
    };

    assert_all_refused(NULL, "/start", bodies);
}

START_TEST(fields_that_contradict_each_other_are_refused)
{
    static const bad_body bodies[] = {
        {"{'difficulty':'custom'}", NULL},
        {"{'difficulty':'easy','rows':5,'cols':5,'mines':3}", NULL},
        {"{'difficulty':'easy'," SMALL_LAYOUT "}", NULL},
        {"{'rows':3,'cols':4,'mines':2," SMALL_LAYOUT "}", NULL},
        {"{'seed':'a'," SMALL_LAYOUT "}", NULL},
        {"{'noGuess':true," SMALL_LAYOUT "}", NULL},
        {"{'firstDig':'safe'," SMALL_LAYOUT "}", NULL},
        {"{'noGuess':true,'firstDig':'safe'}", NULL},
        {"{'game':'number','difficulty':'easy'}", NULL},
    };

    assert_all_refused(NULL, "/start", bodies);
}

START_TEST(only_a_plain_game_is_ranked)
{
    assert_json(client_post(user, API "/start", "{'seed':'a'}"), "{'ranked':false}");
    assert_json(client_post(user, API "/start", "{'firstDig':'safe'}"), "{'ranked':false}");
    assert_json(client_post(user, API "/start", "{'ranked':false}"), "{'ranked':false}");
    assert_json(client_post(user, API "/start",
                            "{'ranked':true,'firstDig':'opening','noGuess':true,'player':'Ada'}"),
                "{'ranked':true}");
}

START_TEST(the_same_seed_gives_the_same_board)
{
    const reply *first = laid_by("{'seed':'42'}", 4, 4);

    ck_assert(replies_agree(first, laid_by("{'seed':42}", 4, 4), "layout"));
    ck_assert(replies_agree(first, laid_by("seed=42&player=Ada", 4, 4), "layout"));
    ck_assert(!replies_agree(first, laid_by("{'seed':'43'}", 4, 4), "layout"));
    ck_assert(replies_agree(laid_by("{'seed':-9007199254740993}", 4, 4),
                            laid_by("{'seed':'-9007199254740993'}", 4, 4), "layout"));
    ck_assert(replies_agree(laid_by("{'seed':'a','noGuess':true}", 4, 4),
                            laid_by("{'seed':'a','noGuess':true}", 4, 4), "layout"));
    ck_assert(!replies_agree(laid_by("{}", 4, 4), laid_by("{}", 4, 4), "layout"));
}

START_TEST(seeded_boards_stay_the_same_in_every_release)
{
    assert_json(laid_by("{'seed':'minesweeper'}", 4, 4),
                "{'layout':['.........','.*......*','....*..*.','.........','.......*.',"
                "'.........','.....*...','*.....**.','....*....']}");
    assert_json(laid_by("{'seed':2026,'rows':4,'cols':6,'mines':8,'firstDig':'safe'}", 0, 0),
                "{'layout':['.*...*','.....*','..*.**','.*...*']}");
}

START_TEST(a_seed_has_up_to_64_characters)
{
    buffer seed = {0};

    for (int i = 0; i < 64; i++)
        buffer_add_text(&seed, "씨");
    assert_status(client_post(user, API "/start", "{'seed':'%s'}", buffer_text(&seed)), 200);
    assert_problem(client_post(user, API "/start", "{'seed':'%sx'}", buffer_text(&seed)), 400,
                   "invalid_request", "seed");
    buffer_free(&seed);
}

START_TEST(the_first_dig_is_an_opening_where_the_mines_fit)
{
    assert_json(laid_by("{'rows':5,'cols':5,'mines':16}", 2, 2),
                "{'status':'won','layout':['*****','*...*','*...*','*...*','*****']}");
    assert_json(laid_by("{'rows':3,'cols':3,'mines':5}", 0, 0), "{'layout':['..*','..*','***']}");
}

START_TEST(the_first_dig_is_safe_where_they_do_not)
{
    test_game crowded = play_start(user, "{'rows':5,'cols':5,'mines':20}");
    test_game full = play_start(user, "{'rows':3,'cols':3,'mines':8}");

    assert_json(play_dig(&crowded, 2, 2), "{'status':'playing','opened':1}");
    assert_json(play_dig(&full, 1, 1), "{'status':'won','board':['FFF','F8F','FFF']}");
}

START_TEST(first_dig_safe_protects_the_cell_alone)
{
    int numbers = 0;

    for (int seed = 0; seed < 20; seed++) {
        test_game game = play_start(user, "rows=5&cols=5&mines=12&firstDig=safe&seed=%d", seed);
        const reply *dug = play_dig(&game, 2, 2);

        assert_json(dug, "{'status':'playing'}");
        numbers += play_cell(dug, 2, 2) != '0';
    }
    ck_assert_int_gt(numbers, 15);
}

START_TEST(a_layout_has_no_first_dig_protection)
{
    test_game game = play_start(user, "{" SMALL_LAYOUT "}");

    assert_json(play_dig(&game, 0, 2), "{'status':'lost','board':['##X#','####','##*#']}");
}

START_TEST(a_name_is_trimmed_and_kept_as_it_is_written)
{
    assert_json(client_post(user, API "/start", "{'player':'  김 Ada 💣 '}"),
                "{'player':'김 Ada 💣'}");
    assert_json(client_post(user, API "/start", "{'player':'<b>\\'\\\\&'}"),
                "{'player':'<b>\\'\\\\&'}");
    assert_json(client_post(user, API "/start", "{'player':'   '}"), "{'player':null}");
    assert_json(client_post(user, API "/start", "player="), "{'player':null}");
}

START_TEST(a_name_has_up_to_32_code_points_and_no_control_character)
{
    static const bad_body bodies[] = {
        {"{'player':'a\\nb'}", "player"},     {"{'player':'a\\u001b[0m'}", "player"},
        {"{'player':'a\\u007fb'}", "player"}, {"{'player':'a\\u0085b'}", "player"},
        {"{'player':['Ada']}", "player"},     {"{'player':123}", "player"},
    };
    buffer name = {0};

    assert_all_refused(NULL, "/start", bodies);
    for (int i = 0; i < 32; i++)
        buffer_add_text(&name, "💣");
    const char *longest = buffer_text(&name);

    assert_json(client_post(user, API "/start", "{'player':' %s '}", longest), "{'player':'%s'}",
                longest);
    assert_problem(client_post(user, API "/start", "{'player':'%sx'}", longest), 400,
                   "invalid_request", "player");
    buffer_free(&name);
}

START_TEST(the_default_game_starts_only_when_no_field_says_otherwise)
{
    restart_with("--default-game", "number");
    assert_json(client_post(user, API "/start", "{}"), "{'game':'number'}");
    assert_json(client_post(user, API "/start?_=1", "{'lang':'ko','seed':null}"),
                "{'game':'number'}");
    assert_json(client_post(user, API "/start", "{'player':'Ada'}"), "{'game':'minesweeper'}");
    assert_json(client_post(user, API "/start", "{'ranked':false}"), "{'game':'minesweeper'}");
    assert_json(client_post(user, API "/start", "game=minesweeper"), "{'game':'minesweeper'}");
}

Suite *test_suite(void)
{
    return fixture_suite(
        "start", a_new_game_is_easy_ranked_and_hidden, each_difficulty_has_its_size_and_is_listed,
        a_size_or_a_layout_makes_a_custom_board, values_out_of_range_are_refused,
        fields_that_contradict_each_other_are_refused, only_a_plain_game_is_ranked,
        the_same_seed_gives_the_same_board, seeded_boards_stay_the_same_in_every_release,
        a_seed_has_up_to_64_characters, the_first_dig_is_an_opening_where_the_mines_fit,
        the_first_dig_is_safe_where_they_do_not, first_dig_safe_protects_the_cell_alone,
        a_layout_has_no_first_dig_protection, a_name_is_trimmed_and_kept_as_it_is_written,
        a_name_has_up_to_32_code_points_and_no_control_character,
        the_default_game_starts_only_when_no_field_says_otherwise);
}
