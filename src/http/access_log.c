#include "http/access_log.h"

#include "base/log.h"

/* Never the client's own text, which may hold a secret id: only what the route table has too. */
static const char *loggable_path(const http_request *request)
{
    const http_application *application = &request->server->application;

    for (size_t i = 0; i < application->route_count; i++) {
        if (strcmp(application->routes[i].path, request->path) == 0)
            return application->routes[i].path;
    }
    return "other";
}

void access_log_write(const http_request *request, int64_t elapsed_us)
{
    char client[INET6_ADDRSTRLEN];

    address_format(&request->client, client);
    log_write_always(LOG_LEVEL_INFO, "request",
                     (log_field[]){
                         LOG_TEXT("client", client),
                         LOG_TEXT("method", verb_name(request->method)),
                         LOG_TEXT("path", loggable_path(request)),
                         LOG_NUMBER("status", request->reply.status),
                         LOG_NUMBER("bytes", request->reply.size),
                         LOG_NUMBER("duration_us", elapsed_us),
                         {0},
                     });
}
