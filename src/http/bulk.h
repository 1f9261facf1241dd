/*
 * Replies of megabytes. Sending one as fast as a proxy takes it would hold an event loop for
 * milliseconds, and so would freeing it at once. Both functions leave a smaller reply alone.
 */
#ifndef HTTP_BULK_H
#define HTTP_BULK_H

#include "http/loop.h"

/* Has the kernel take a reply of this size in small parts, and at an even pace. */
void bulk_pace(int socket, size_t size);

/* Empties `body`, and has the loop free it a part at a time between requests. */
void bulk_discard(loop *owner, buffer *body);

#endif
