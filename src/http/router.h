/* From a method and a request target to a route. */
#ifndef HTTP_ROUTER_H
#define HTTP_ROUTER_H

#include "http/http.h"

/* The methods that a request may have: those of routes, then the rest. */
typedef enum verb {
    VERB_GET = HTTP_GET,
    VERB_POST = HTTP_POST,
    VERB_DELETE = HTTP_DELETE,
    VERB_HEAD,
    VERB_OPTIONS,
    VERB_OTHER,
} verb;

enum {
    ALLOW_SIZE = sizeof "GET, HEAD, POST, DELETE, OPTIONS"
};

verb verb_parse(const char *name);
const char *verb_name(verb method);

/*
 * Turns a target without its query into a path, in place: drops a scheme and host and one trailing
 * slash, and decodes escapes. %00 and %2F stay as they are, and so match no route.
 */
const char *router_clean_path(char *target);

/* The index of the route, or `route_count` if there is none. */
size_t router_find(const http_application *application, verb method, const char *path);

/* Writes the value of Allow for the path. False if no route has that path. */
bool router_list_methods(const http_application *application, const char *path,
                         char allow[ALLOW_SIZE]);

#endif
