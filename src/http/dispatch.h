/* Carries a request from its first line to its handler, and the reply back to libmicrohttpd. */
#ifndef HTTP_DISPATCH_H
#define HTTP_DISPATCH_H

#include "http/request.h"

/* libmicrohttpd's callbacks: for the request's first line, for each step after it, for its end. */
void *dispatch_begin(void *context, const char *target, struct MHD_Connection *handle);
enum MHD_Result dispatch_advance(void *context, struct MHD_Connection *handle, const char *path,
                                 const char *method, const char *version, const char *data,
                                 size_t *size, void **slot);
void dispatch_end(void *context, struct MHD_Connection *handle, void **slot,
                  enum MHD_RequestTerminationCode how);

/*
 * Follows each run of the daemon, and calls the handlers of the requests that it has read. Called
 * one after another, with no system call between them, they find their code in the CPU's cache.
 * Their replies then leave together, so that a proxy is woken once for many.
 */
void dispatch_handle_gathered(loop *owner);

#endif
