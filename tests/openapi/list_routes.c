/* Prints the daemon's table of routes, one "METHOD /path" a line. */
#include "api/routes/table.h"

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    static const char *const methods[] = {
        [HTTP_GET] = "GET",
        [HTTP_POST] = "POST",
        [HTTP_DELETE] = "DELETE",
    };

    for (size_t i = 0; i < api_route_count; i++)
        printf("%s %s\n", methods[api_routes[i].http.method], api_routes[i].http.path);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
