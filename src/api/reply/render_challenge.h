/* Challenges and their standings. Before the close, a row tells nothing of a board but progress. */
#ifndef API_REPLY_RENDER_CHALLENGE_H
#define API_REPLY_RENDER_CHALLENGE_H

#include "api/reply/sheet.h"
#include "tables/standings.h"

/* The context of a row of standings. */
typedef struct standings_context {
    const challenge *of;
    challenge_phase phase;
} standings_context;

extern const sheet_form standings_form;

/* For text and CSV, whose rows are flat. Its context is the time, as an int64_t. */
extern const sheet_form challenges_form;

void render_challenge_members(buffer *out, const challenge *shown, int64_t now_ms);
void render_challenge_text(buffer *out, const challenge *shown, int64_t now_ms);
void render_challenge_id(buffer *out, const char *key, const id *challenge_id);

#endif
