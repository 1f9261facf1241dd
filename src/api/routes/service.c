/* The routes that are about the server itself, and no game. */
#include "api/reply/assets.h"
#include "api/reply/emit.h"
#include "api/reply/messages.h"
#include "api/reply/names.h"
#include "api/routes/table.h"
#include "base/clock.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    /* Further requests, since writing the metrics holds up the loop for half a millisecond. */
    METRICS_CHARGE = 40
};

static void reply_difficulties_text(exchange *ex)
{
    buffer body = {0};
    const ms_difficulty *difficulty;

    buffer_add_text(&body, "name      rows  cols  mines\n");
    for (size_t i = 0; (difficulty = ms_difficulty_at(i)); i++)
        buffer_add_format(&body, "%-8s %5d %5d %6d\n", difficulty->name, difficulty->size.rows,
                          difficulty->size.cols, difficulty->size.mines);
    exchange_reply(ex, TEXT_TYPE, &body);
}

static void reply_difficulties(exchange *ex)
{
    buffer body = {0};
    const ms_difficulty *difficulty;

    emit_open(&body, NULL, '{');
    emit_open(&body, "difficulties", '[');
    for (size_t i = 0; (difficulty = ms_difficulty_at(i)); i++) {
        emit_open(&body, NULL, '{');
        emit_name(&body, "name", difficulty->name);
        emit_integer(&body, "rows", difficulty->size.rows);
        emit_integer(&body, "cols", difficulty->size.cols);
        emit_integer(&body, "mines", difficulty->size.mines);
        emit_close(&body, '}');
    }
    emit_close(&body, ']');
    emit_close(&body, '}');
    exchange_reply_json(ex, &body);
}

bool handle_difficulties(exchange *ex, const arguments *given, problem *found)
{
    (void)given, (void)found;
    (ex->wants_text ? reply_difficulties_text : reply_difficulties)(ex);
    return true;
}

bool handle_features(exchange *ex, const arguments *given, problem *found)
{
    const api_options *options = &ex->service->options;
    int minutes = abs(options->utc_offset_minutes);
    char utc_offset[24];
    buffer body = {0};

    (void)given, (void)found;
    (void)snprintf(utc_offset, sizeof utc_offset, "%c%02d:%02d",
                   options->utc_offset_minutes < 0 ? '-' : '+', minutes / 60, minutes % 60);
    emit_open(&body, NULL, '{');
    emit_name(&body, "accounts", accounts_mode_names[options->accounts]);
    emit_bool(&body, "analysis", options->analysis);
    emit_name(&body, "utcOffset", utc_offset);
    render_time(&body, "now", clock_now_ms());
    emit_close(&body, '}');
    exchange_reply_json(ex, &body);
    return true;
}

bool handle_page(exchange *ex, const arguments *given, problem *found)
{
    const api_options *options = &ex->service->options;

    (void)given, (void)found;
    assets_send_page(ex->request, language_tags[options->language], options->web_fonts);
    exchange_free(ex);
    return true;
}

bool handle_openapi(exchange *ex, const arguments *given, problem *found)
{
    (void)given, (void)found;
    assets_send_openapi(ex->request);
    exchange_free(ex);
    return true;
}

bool handle_health(exchange *ex, const arguments *given, problem *found)
{
    buffer body = {0};

    (void)given, (void)found;
    buffer_add_text(&body, "{\"status\":\"ok\"}");
    exchange_reply_json(ex, &body);
    return true;
}

bool handle_readiness(exchange *ex, const arguments *given, problem *found)
{
    if (http_is_stopping(ex->request))
        return problem_set(found, PROBLEM_SERVER_BUSY, NULL, "The server is shutting down.");
    if (!store_is_ready(sessions_store(ex->service->games)))
        return problem_set(found, PROBLEM_STORAGE_UNAVAILABLE, NULL,
                           "The database is not taking writes. The server's log says why.");
    return handle_health(ex, given, found);
}

bool handle_metrics(exchange *ex, const arguments *given, problem *found)
{
    buffer body = {0};

    (void)given, (void)found;
    http_charge_afterwards(ex->request, METRICS_CHARGE);
    http_add_metrics(ex->request, &body);
    sessions_add_metrics(ex->service->games, &body);
    exchange_reply(ex, "text/plain; version=0.0.4; charset=utf-8", &body);
    return true;
}
