/* /review: the solver's opinion of each move of an ended game. */
#include "api/ended_game.h"
#include "api/reply/render_review.h"
#include "api/routes/table.h"
#include "api/worker_reply.h"
#include "game/replay.h"

static ms_error write_review(const exchange *ex, const buffer *history, buffer *out)
{
    stored_replay replay;
    ms_review *review = NULL;
    ms_error error = stored_replay_read(&replay, history);

    if (!error)
        error = ms_replay_review(&replay.whole, &review);
    if (!error)
        (ex->wants_text ? render_review_text : render_review)(out, review);
    ms_review_free(review);
    stored_replay_free(&replay);
    return error;
}

static void begin_writing(exchange *ex)
{
    worker_reply_start(ex, write_review, &ex->history.bytes, exchange_content_type(ex));
}

bool handle_review(exchange *ex, const arguments *given, problem *found)
{
    static const ended_game_use use = {"A review", begin_writing};

    if (!exchange_identify(ex, given, found))
        return false;
    ended_game_load(ex, &use);
    return true;
}
