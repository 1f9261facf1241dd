#include "soak/member_visits.h"

#include "support/challenge.h"
#include "support/suite.h"

static member join_for_a_visit(const visitor *guest)
{
    return member_join(guest->client, "'name':'guest %d.%d'", guest->number, guest->visits);
}

static void erase(const visitor *guest, const member *who)
{
    assert_status(client_delete(as_member(guest->client, who), API "/account"), 204);
}

static client *as_regular(const visitor *guest)
{
    return as_member(guest->client, &guest->regular);
}

static void win_as_a_regular(const visitor *guest)
{
    client *user = as_regular(guest);
    test_game game = member_game_in_play(user);

    assert_json(play_to_end(&game), "{'status':'won'}");
    assert_status(client_get(user, API "/review?gameId=%s", game.id), 200);
    assert_status(client_get(user, API "/leaderboard?" MEMBER_GAME "&period=week"), 200);
    assert_status(client_get(user, API "/games?format=csv&limit=1000"), 200);
}

static void leave_a_game(const visitor *guest)
{
    member_game_in_play(as_regular(guest));
}

static void come_and_be_erased(const visitor *guest)
{
    client *user = guest->client;

    join_for_a_visit(guest);
    test_game game = member_game_in_play(user);

    assert_json(play_to_end(&game), "{'status':'won'}");
    member_game_in_play(user);
    challenge_attempt(user, THE_DAILY);
    assert_status(challenge_read(user, THE_DAILY), 200);

    member renewed = member_of(client_post(user, API "/account/token", "{}"));
    erase(guest, &renewed);
}

static void host_a_challenge(const visitor *guest)
{
    client *user = as_regular(guest);
    test_challenge held = challenge_make(user, "'boards':2,'seconds':5");
    test_game game = challenge_attempt(user, &held);

    assert_json(play_to_end(&game), "{'status':'won','sealed':true}");
    assert_status(client_get(user, API "/challenges"), 200);

    member friend = join_for_a_visit(guest);
    challenge_attempt(user, &held);
    erase(guest, &friend);
    /* Left for the server to end. Not every time, since an account may have only 20 in play. */
    if (guest->visits % 4 == 0)
        challenge_attempt(as_regular(guest), &held);
}

static void call_off_a_race(const visitor *guest)
{
    client *user = as_regular(guest);
    test_challenge race = challenge_make(user, "'race':true");
    wire *events = challenge_follow(guest->port, &race);

    assert_status(challenge_post(user, "/challenge/join", &race), 200);
    assert_status(challenge_remove(user, &race, &guest->regular), 204);
    assert_status(client_delete(user, API "/challenge?challengeId=%s", race.id), 204);
    drop(guest, events);
}

void visit_as_member(const visitor *guest)
{
    /* An odd number of them, so that drop() does both. */
    static void (*const kinds[])(const visitor *) = {
        win_as_a_regular, leave_a_game, come_and_be_erased, host_a_challenge, call_off_a_race,
    };

    kinds[guest->visits % LENGTH_OF(kinds)](guest);
}

void run_a_race(const visitor *guest)
{
    client *user = as_regular(guest);
    test_challenge race = challenge_make(user, "'race':true");
    wire *events = challenge_follow(guest->port, &race);

    assert_status(challenge_post(user, "/challenge/join", &race), 200);
    member rival = join_for_a_visit(guest);
    assert_status(challenge_post(user, "/challenge/join", &race), 200);
    assert_status(challenge_post(as_regular(guest), "/challenge/start", &race), 200);

    test_game won = challenge_attempt(user, &race);
    test_game resigned = challenge_attempt(as_member(user, &rival), &race);

    assert_json(play_to_end(&won), "{'status':'won'}");
    assert_json(play_resign(&resigned), "{'status':'lost'}");
    challenge_await_event(events, "status", "'closed'");
    drop(guest, events);
    erase(guest, &rival);
}
