/*
 * Memory for jansson. Parsing even a move takes over a dozen small allocations that all end with
 * the request, so they come from a block that each thread uses again and again.
 */
#ifndef API_JSON_MEMORY_H
#define API_JSON_MEMORY_H

/* Called once, before any thread starts. A value must then be freed on the thread that made it. */
void json_memory_install(void);

#endif
