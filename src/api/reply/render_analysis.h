/* An analysis, as JSON and as text. */
#ifndef API_REPLY_RENDER_ANALYSIS_H
#define API_REPLY_RENDER_ANALYSIS_H

#include "base/buffer.h"

#include <minesweeper/solver.h>

/* `proof` is of the cell that was asked about, or NULL. */
void render_analysis(buffer *out, ms_view view, const ms_analysis *analysis, const ms_proof *proof);
void render_analysis_text(buffer *out, ms_view view, const ms_analysis *analysis,
                          const ms_proof *proof);

#endif
