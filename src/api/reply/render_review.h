/* A review, as JSON and as text. */
#ifndef API_REPLY_RENDER_REVIEW_H
#define API_REPLY_RENDER_REVIEW_H

#include "base/buffer.h"

#include <minesweeper/review.h>

void render_review(buffer *out, const ms_review *review);
void render_review_text(buffer *out, const ms_review *review);

#endif
