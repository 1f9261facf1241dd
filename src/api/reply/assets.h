/* The files that are built into the daemon. */
#ifndef API_REPLY_ASSETS_H
#define API_REPLY_ASSETS_H

#include "http/http.h"

/* Replies with the web client. `language` is its fallback, for a browser that asks for no other. */
void assets_send_page(http_request *request, const char *language, bool web_fonts);

void assets_send_openapi(http_request *request);

#endif
