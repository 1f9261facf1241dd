#include "http/router.h"

#include "base/hex.h"

#include <stdio.h>
#include <strings.h>

static const char *const verb_names[] = {
    [VERB_GET] = "GET",   [VERB_POST] = "POST",       [VERB_DELETE] = "DELETE",
    [VERB_HEAD] = "HEAD", [VERB_OPTIONS] = "OPTIONS", [VERB_OTHER] = "other",
};

verb verb_parse(const char *name)
{
    verb method = VERB_GET;

    while (method < VERB_OTHER && strcmp(name, verb_names[method]) != 0)
        method++;
    return method;
}

const char *verb_name(verb method)
{
    return verb_names[method];
}

static char *skip_origin(char *target)
{
    if (*target == '/' ||
        (strncasecmp(target, "http://", 7) != 0 && strncasecmp(target, "https://", 8) != 0))
        return target;
    return strchrnul(strchr(target, '/') + 2, '/');
}

/* The character that an escape at `text` stands for; 0 if there is none to decode. */
static char escaped_at(const char *text)
{
    int value = text[0] == '%' ? hex_pair_value(text + 1) : -1;

    return (char)(value < 0 || value == '/' ? 0 : value);
}

const char *router_clean_path(char *target)
{
    char *path = skip_origin(target);
    char *end = strchrnul(path, '%');

    if (*path == '\0')
        return "/";
    for (const char *from = end; *from; from++) {
        char decoded = escaped_at(from);

        if (decoded) {
            *end++ = decoded;
            from += 2;
        } else {
            *end++ = *from;
        }
    }
    if (end - path > 1 && end[-1] == '/')
        end--;
    *end = '\0';
    return path;
}

size_t router_find(const http_application *application, verb method, const char *path)
{
    verb wanted = method == VERB_HEAD ? VERB_GET : method;

    for (size_t i = 0; i < application->route_count; i++) {
        const http_route *route = &application->routes[i];

        if ((verb)route->method == wanted && strcmp(route->path, path) == 0)
            return i;
    }
    return application->route_count;
}

bool router_list_methods(const http_application *application, const char *path,
                         char allow[ALLOW_SIZE])
{
    bool gets = router_find(application, VERB_GET, path) < application->route_count;
    bool posts = router_find(application, VERB_POST, path) < application->route_count;
    bool deletes = router_find(application, VERB_DELETE, path) < application->route_count;

    (void)snprintf(allow, ALLOW_SIZE, "%s%s%sOPTIONS", gets ? "GET, HEAD, " : "",
                   posts ? "POST, " : "", deletes ? "DELETE, " : "");
    return gets || posts || deletes;
}
