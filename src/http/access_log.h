/* The line that --access-log writes for each request. */
#ifndef HTTP_ACCESS_LOG_H
#define HTTP_ACCESS_LOG_H

#include "http/request.h"

void access_log_write(const http_request *request, int64_t elapsed_us);

#endif
