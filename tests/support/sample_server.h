/*
 * A small application on src/http, in the test's own process, with limits that the test chooses.
 *
 *     GET /hello, /healthz (a probe), /metrics    GET or POST /echo: the query, '|' and the body
 *     DELETE /a/b    a path of two parts          GET /page: static, with its own Cache-Control
 *     GET /again?N   resumes itself N times       POST /later: resumed by another thread
 *     GET /hold      waits for sample_release()   GET /broken: a body that ran out of memory
 *     GET /charge?N, /debt?N, /overdraw?N         GET /big?N, /reserved?N: N bytes
 *     GET /unchanged 304                          GET /create, or /create?name: a registration
 *     GET /events    a stream of what sample_publish() was last given
 *     GET /stall     blocks its whole loop until sample_release()
 *     GET /turns?L   notes the letter L and yields, for up to three turns; replies with all the
 *                    letters noted so far. It needs a server with one thread
 *
 * A refusal's body is its detail.
 */
#ifndef TESTS_SUPPORT_SAMPLE_SERVER_H
#define TESTS_SUPPORT_SAMPLE_SERVER_H

#include "http/capacity.h"
#include "support/metric.h"

/* A test changes the options and limits between sample_prepare() and sample_start(). */
typedef struct sample_server {
    http_options options;
    http_limits limits;
    http_server *server;
    int port;
    client *client;
} sample_server;

extern sample_server sample;
extern const http_application sample_application;

/* The two halves of a test case's fixture. The second stops the server if it is running. */
void sample_prepare(void);
void sample_finish(void);

void sample_start(void);

/* The first is optional, and returns at once. The second waits until the server has stopped. */
void sample_begin_stopping(void);
void sample_stop(void);

/* A GET on the sample's client, with X-Forwarded-For. */
const reply *sample_get_for(const char *forwarded_for, const char *target);

/* Sends text on a new connection, for the caller to close. */
wire *sample_send(const char *text);

/* The value of a series, as metric_read() gives it. */
int64_t sample_metric(const char *series);

int sample_held_count(void);
bool sample_is_stalled(void);

/* Ends a stall, and resumes the held requests. Those to /hold?events become streams. */
void sample_release(void);

/* Raises the streams' version, which is an event's id, and wakes them. `size` pads the event. */
void sample_publish(size_t size, bool is_last);
int sample_source_count(void);

#endif
