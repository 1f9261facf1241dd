/* Holds back the replies that admit_delay_us() delays, without slowing the loop's other clients. */
#ifndef HTTP_HOLD_H
#define HTTP_HOLD_H

#include "http/request.h"

/* Suspends the request until shortly before its reply is due. */
void hold_reply(http_request *request, int64_t delay_us);
bool hold_was_made(const http_request *request);

/* Whether a request that has been resumed must still wait, which it does parked. */
bool hold_remains(const http_request *request);

/* If a reply is due by then, resumes its request, and those whose replies follow soon. */
void holds_resume(loop *owner, int64_t by_us);

#endif
