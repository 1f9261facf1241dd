#include "support/nginx.h"

#include "support/suite.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Its arguments: the folder, the site, the upstream, the way to listen, and the four ports. */
static const char configure_script[] =
    "set -e\n"
    "cp -R docker/nginx $1/minesweeperd && cd $1\n"
    "sed -i \"/listen \\[/d; s/listen 80/listen 127.0.0.1:$5/; s/listen 443/listen 127.0.0.1:$6/\""
    "    minesweeperd/listen/*\n"
    "sed \"s|/tmp/|$1/|; s|worker_processes auto|worker_processes 1|\""
    "    minesweeperd/nginx.conf >nginx.conf\n"
    "cp minesweeperd/sites/$2.conf site.conf\n"
    "sed \"s/minesweeperd:8080/127.0.0.1:$7/; s/minesweeperd-2:8080/127.0.0.1:$8/\""
    "    minesweeperd/upstreams/$3.conf >upstream.conf\n"
    "cp minesweeperd/listen/$4.conf listen.conf\n"
    "if [ $4 = https ]; then\n"
    "    mkdir minesweeperd-tls && cd minesweeperd-tls\n"
    "    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    "        -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem\n"
    "fi\n";

static void configure(const test_nginx *proxy, const nginx_options *options)
{
    const int ports[] = {proxy->port, proxy->tls_port, options->upstream_port,
                         options->second_upstream_port};
    char texts[LENGTH_OF(ports)][sizeof "-2147483648"];

    for (int i = 0; i < LENGTH_OF(ports); i++)
        (void)snprintf(texts[i], sizeof texts[i], "%d", ports[i]);
    process *shell = process_run(&(process_options){
        .program = "sh",
        .args = LIST("-c", configure_script, "sh", proxy->folder,
                     options->site ? options->site : "root",
                     options->second_upstream_port ? "replicas" : "single",
                     options->tls ? "https" : "http", texts[0], texts[1], texts[2], texts[3])});

    require(shell->status == 0, "cannot configure nginx: %s", shell->errors);
    process_free(shell);
}

/* nginx writes its pid once it has bound its ports. */
static bool is_listening(test_nginx *proxy)
{
    char path[SCRATCH_PATH_SIZE];

    require(!process_refresh(proxy->process)->has_ended, "nginx ended at its start: %s",
            proxy->process->errors);
    return access(scratch_path(path, proxy->folder, "nginx.pid"), F_OK) == 0;
}

test_nginx *nginx_start(const nginx_options *options)
{
    test_nginx *proxy = allocated(calloc(1, sizeof *proxy));
    char path[SCRATCH_PATH_SIZE];

    proxy->port = wire_free_port();
    do
        proxy->tls_port = wire_free_port();
    while (proxy->tls_port == proxy->port);
    scratch_folder(proxy->folder);
    /* Started by root, its workers run as another user. */
    require(chmod(proxy->folder, S_IRWXU | S_IXGRP | S_IXOTH) == 0, "cannot open the folder up");
    configure(proxy, options);

    proxy->process = process_start(&(process_options){
        .program = access("/usr/sbin/nginx", X_OK) == 0 ? "/usr/sbin/nginx" : "nginx",
        .args = LIST("-e", "stderr", "-g", "daemon off;", "-c",
                     scratch_path(path, proxy->folder, "nginx.conf"))});
    eventually(is_listening(proxy));
    proxy->client = client_open(proxy->port);
    return proxy;
}

void nginx_stop(test_nginx *proxy)
{
    client_close(proxy->client);
    process_signal(proxy->process, SIGTERM);
    require(process_wait(proxy->process) == 0, "nginx failed: %s", proxy->process->errors);
    process_free(proxy->process);
    free(proxy);
}
