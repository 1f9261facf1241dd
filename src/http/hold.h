/* Holds back the uploads and replies that admission delays, without slowing the other clients. */
#ifndef HTTP_HOLD_H
#define HTTP_HOLD_H

#include "http/request.h"

/* Suspends the request for about this long. The daemon reads none of its body meanwhile. */
void hold_request(http_request *request, int64_t delay_us);

/* The same for a request that has its reply. It is resumed shortly before that is due. */
void hold_reply(http_request *request, int64_t delay_us);

/* Whether a request that has been resumed must still wait, which it does parked. */
bool hold_remains(const http_request *request);

/* If a hold ends by then, resumes its request, and those whose holds end soon after. */
void holds_resume(loop *owner, int64_t by_us);

#endif
