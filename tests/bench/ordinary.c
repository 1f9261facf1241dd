#include "bench/ordinary.h"

#include "base/clock.h"
#include "base/id.h"
#include "bench/load.h"
#include "support/suite.h"

#include <stdio.h>
#include <unistd.h>

const player mover = {"a move", "{\"difficulty\":\"expert\"}", API "/flag", 1000, 2000};
const player digger = {"a no-guess first dig", "{\"difficulty\":\"expert\",\"noGuess\":true}",
                       API "/dig", 1, 5000};

const reply *start_game(client *user, const char *setup)
{
    const reply *started = client_post(user, API "/start", "%s", setup);

    assert_status(started, 200);
    return started;
}

double play_p99_ms(client *user, const player *ordinary, double seconds)
{
    load_tally tally = {0};
    char game[ID_TEXT_LENGTH + 1] = "";

    /* To grow, it would wait for the heavy client's thread, which runs only on an idle core. */
    require(buffer_reserve(&tally.latencies_us,
                           (size_t)(seconds * 1e6 / ordinary->pause_us + 1) * sizeof(int32_t)),
            "out of memory");

    int64_t due_us = clock_monotonic_us();
    for (; (double)tally.requests * ordinary->pause_us < seconds * 1e6; tally.requests++) {
        client_forget(user); /* a thousand replies at once would take milliseconds to free */
        if (tally.requests % ordinary->moves_a_game == 0)
            (void)snprintf(game, sizeof game, "%s",
                           reply_text(start_game(user, ordinary->setup), "gameId"));
        int64_t early_us = due_us - clock_monotonic_us();
        if (early_us > 0) {
            (void)usleep((useconds_t)early_us);
            due_us = clock_monotonic_us();
        }
        const reply *answer = client_post(user, ordinary->move, "gameId=%s&row=8&col=8", game);
        int32_t latency_us = (int32_t)(clock_monotonic_us() - due_us);

        require(answer->status == 200, "an ordinary player was refused: %s", answer->body);
        buffer_add(&tally.latencies_us, &latency_us, sizeof latency_us);
        due_us += ordinary->pause_us;
    }

    double p99_ms = load_p99_ms(&tally);
    buffer_free(&tally.latencies_us);
    return p99_ms;
}
