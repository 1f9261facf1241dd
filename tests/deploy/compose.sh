#!/bin/bash
# Has Compose resolve each documented set of files, which needs no engine.
# Usage: compose.sh COMMAND..., such as `docker compose`.
# shellcheck source=tests/deploy/common.sh
. tests/deploy/common.sh

compose=("$@")
export POSTGRES_PASSWORD=secret

# holds FILTER [OVERLAY...]: the jq filter is true of the services.
holds() {
    local files=(-f docker/compose.yaml)

    for overlay in "${@:2}"; do
        files+=(-f "docker/compose.$overlay.yaml")
    done
    "${compose[@]}" "${files[@]}" config --format json | jq -e ".services | $1"
}

nginx_alone_is_published() {
    holds 'map_values(select(.ports)) | keys == ["nginx"]' replicas tls
}

the_server_trusts_nginx_and_limits_record_speed() {
    # shellcheck disable=SC2016 # a variable of jq
    holds '.nginx.networks.default.ipv4_address as $nginx | .minesweeperd.environment
           | .MINESWEEPER_TRUSTED_PROXY == $nginx and .MINESWEEPER_MAX_RECORD_SPEED == "20"'
}

the_replicas_differ_in_their_address_alone() {
    holds '[.minesweeperd, ."minesweeperd-2"] | (map(del(.networks)) | .[0] == .[1])
           and .[0].networks != .[1].networks
           and (.[0].environment.MINESWEEPER_DB | startswith("postgresql:"))' replicas
}

overlays_replace_the_site_and_the_upstream() {
    holds '[.nginx.volumes[].source | sub(".*/"; "")] | sort
           == ["nginx.conf", "replicas.conf", "tls", "tls.conf"]' replicas tls
}

run_tests \
    nginx_alone_is_published \
    the_server_trusts_nginx_and_limits_record_speed \
    the_replicas_differ_in_their_address_alone \
    overlays_replace_the_site_and_the_upstream
