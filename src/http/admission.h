/* Whether a request may go on: its framing, its client's rate, its route, its size, and memory. */
#ifndef HTTP_ADMISSION_H
#define HTTP_ADMISSION_H

#include "http/request.h"

/*
 * Reads the headers, names the client, finds the route and sets `refusal` if the request may not
 * go on. Returns false if that must be sent at once, without waiting for the body.
 */
bool admit_request(http_request *request);

/* Keeps a piece of the body, or sets `refusal`. */
void admit_body(http_request *request, const char *data, size_t size);

/*
 * How long to wait before the body's next piece, which is paid for before it is read. A body in
 * chunks can have a piece for each byte, and has to be read to its end even when it is refused.
 */
int64_t admit_reading_delay_us(http_request *request);

/* Whether the reply costs its client nothing: a refusal for its rate, or a probe. */
bool admit_may_delay(const http_request *request);

/*
 * How long to hold back such a reply; 0 for any other. The connection is not read meanwhile, which
 * slows down a client that ignores Retry-After.
 */
int64_t admit_reply_delay_us(http_request *request);

#endif
