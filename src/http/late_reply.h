/* Holds back the replies that admit_delay_us() delays, without slowing the loop's other clients. */
#ifndef HTTP_LATE_REPLY_H
#define HTTP_LATE_REPLY_H

#include "http/request.h"

/* Suspends the request until shortly before its reply is due. */
void late_reply_hold(http_request *request, int64_t delay_us);
bool late_reply_was_held(const http_request *request);

/* Whether a request that has been resumed must still wait, which it does parked. */
bool late_reply_is_early(const http_request *request);

/* If a reply is due by then, resumes its request, and those whose replies follow soon. */
void late_replies_resume(loop *owner, int64_t by_us);

#endif
