/* Building a reply. It is kept in the request until libmicrohttpd next calls, and then queued. */
#ifndef HTTP_REPLY_H
#define HTTP_REPLY_H

#include "http/request.h"

extern const refusal refusal_for_memory;

/* Has the application word the refusal. Returns false, for `return reply_refuse(...)`. */
bool reply_refuse(http_request *request, refusal why);

void reply_to_preflight(http_request *request);

/* Adds the headers that every reply has. */
void reply_complete_headers(http_request *request, const char *content_type);

/* Hands the reply to libmicrohttpd. */
enum MHD_Result reply_queue(http_request *request);

/* Writes the whole reply for a connection that there is no room for. */
void reply_write_busy(http_server *server, buffer *out);

#endif
