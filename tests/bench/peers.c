#include "bench/peers.h"

#include <stdio.h>
#include <unistd.h>

/* One process and no log. Its own headers are about as long as the daemon's. */
#define NGINX_CONFIGURATION                                                                        \
    "daemon off; master_process off; pid nginx.pid;\n"                                             \
    "events {}\n"                                                                                  \
    "http {\n"                                                                                     \
    "  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;\n"                         \
    "  uwsgi_temp_path .; scgi_temp_path .;\n"                                                     \
    "  access_log off; keepalive_requests 1000000000; default_type application/json;\n"            \
    "  server {\n"                                                                                 \
    "    listen 127.0.0.1:%d;\n"                                                                   \
    "    return 200 '%s';\n"                                                                       \
    "  }\n"                                                                                        \
    "}\n"

static bool is_listening(const peer *server)
{
    require(!process_refresh(server->process)->has_ended, "a peer ended at its start: %s",
            server->process->errors);
    return wire_is_listened_on(server->port);
}

static peer open_peer(const char *program, const char *const *args, int port, bool replies_fixed)
{
    peer server = {.port = port};

    server.process = process_start(
        &(process_options){.program = program, .args = args, .prepare = contest_pin_server});
    eventually(is_listening(&server));
    server.players = crowd_gather(port, (crowd_options){.replies_fixed = replies_fixed});
    return server;
}

peer peer_open_nginx(const char *body)
{
    char folder[SCRATCH_PATH_SIZE];
    char path[SCRATCH_PATH_SIZE];
    int port = wire_free_port();
    buffer configuration = {0};

    scratch_folder(folder);
    buffer_add_format(&configuration, NGINX_CONFIGURATION, port, body);
    scratch_write(scratch_path(path, folder, "nginx.conf"), configuration.data, configuration.size);
    buffer_free(&configuration);
    return open_peer(access("/usr/sbin/nginx", X_OK) == 0 ? "/usr/sbin/nginx" : "nginx",
                     LIST("-e", "stderr", "-p", folder, "-c", path), port, true);
}

peer peer_open_fastify(void)
{
    char folder[SCRATCH_PATH_SIZE];
    char db[SCRATCH_PATH_SIZE];
    char port_text[sizeof "-2147483648"];
    int port = wire_free_port();

    scratch_folder(folder);
    scratch_path(db, folder, "fastify.db");
    (void)snprintf(port_text, sizeof port_text, "%d", port);
    return open_peer("node", LIST("tests/bench/fastify/server.js", port_text, db), port, false);
}

void peer_close(const peer *server)
{
    crowd_free(server->players);
    process_free(server->process);
}
