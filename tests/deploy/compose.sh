#!/bin/bash
# Follows the Docker steps of the docs. `up` only has Compose resolve the files, which needs no engine.
# Usage: compose.sh PROGRAM, which is Compose.
# shellcheck disable=SC2016 # variables of jq
# shellcheck source=tests/deploy/common.sh
. tests/deploy/common.sh

compose=$(realpath "$1")
page=docs/deploying.md

docker() {
    local options=()

    [ "$1" = compose ]
    shift
    while [ "$1" != up ]; do
        options+=("$1")
        shift
    done
    "$compose" "${options[@]}" config --format json >"$work/resolved" 2>"$work/warnings"
    if grep . "$work/warnings"; then fail "Compose warned"; fi
}

# In a new copy of the folder, without any settings that this one has.
deploy() {
    cd "$(mktemp -d -p "$work")" || exit
    cp -R "$top/docker" .
    rm -f docker/.env docker/minesweeperd.env
    follow $page Docker
}

# holds FILTER: the jq filter is true of the services that were last brought up.
holds() {
    jq -e ".networks.default as \$network | .services | $1" "$work/resolved"
}

holds_tls_and_replicas() {
    holds '[.nginx.ports[].published] == ["80", "443"] and has("minesweeperd-2")'
    holds '[.nginx.volumes[].source | sub(".*/"; "")] | sort
           == ["acme", "https.conf", "nginx", "nginx.conf", "replicas.conf", "root.conf", "tls"]'
    holds 'map_values(select(.ports)) | keys == ["nginx"]'
}

tls_stays_when_replicas_are_added_and_through_the_command_in_the_readme() {
    deploy
    follow $page TLS 2
    follow $page Replicas
    holds_tls_and_replicas
    cd ..
    rm "$work/resolved"
    eval "$(grep -o '`[^`]*docker compose[^`]*`' "$top/README.md" | tr -d '`')"
    holds_tls_and_replicas
}

the_steps_work_in_the_other_order_and_twice_without_changing_the_password() {
    deploy
    follow $page Replicas
    follow $page TLS 2
    holds_tls_and_replicas
    cp "$work/resolved" first
    follow $page Replicas
    follow $page TLS 2
    diff first "$work/resolved"
}

the_server_trusts_nginx_and_limits_record_speed_on_any_network() {
    local guarded='.nginx.networks.default.ipv4_address as $nginx | .minesweeperd.environment
                   | .MINESWEEPER_TRUSTED_PROXY == $nginx and .MINESWEEPER_MAX_RECORD_SPEED == "20"'

    deploy
    holds "$guarded"
    echo NETWORK=172.30.1 >.env
    docker compose up
    holds '.nginx.networks.default.ipv4_address == "172.30.1.2"'
    holds "$guarded"
}

# Compose prints a $ doubled.
the_options_file_has_the_last_word_on_both_replicas_and_is_taken_as_written() {
    deploy
    echo MINESWEEPER_TRUSTED_PROXY=172.29.83.0/24 >minesweeperd.env
    follow $page Options
    follow $page Replicas
    holds '[.minesweeperd, ."minesweeperd-2"] | all(.environment
           | .MINESWEEPER_MAX_RECORD_SPEED == "8" and .MINESWEEPER_ADMIN_TOKEN == "choose$$your#own"
             and .MINESWEEPER_TRUSTED_PROXY == "172.29.83.0/24")'
}

the_quoted_format_reads_the_file_as_release_1_0_0_did() {
    deploy
    echo ENV_FORMAT=quoted >.env
    echo "MINESWEEPER_ADMIN_TOKEN='a\$b' # secret" >minesweeperd.env
    docker compose up
    holds '.minesweeperd.environment.MINESWEEPER_ADMIN_TOKEN == "a$$b"'
}

the_replicas_differ_in_their_address_alone() {
    deploy
    follow $page Replicas
    holds '[.minesweeperd, ."minesweeperd-2"] | (map(del(.networks)) | .[0] == .[1])
           and .[0].networks != .[1].networks
           and (.[0].environment.MINESWEEPER_DB | startswith("postgresql:"))'
}

the_network_has_ipv6_but_nginx_reaches_the_replicas_by_ipv4() {
    deploy
    follow $page Replicas
    holds '$network.enable_ipv6 and any($network.ipam.config[]; .subnet | startswith("fd"))'
    holds '(.nginx.extra_hosts | sort) == ([("minesweeperd", "minesweeperd-2") as $name
           | "\($name)=\(.[$name].networks.default.ipv4_address)"] | sort)'
}

run_tests \
    tls_stays_when_replicas_are_added_and_through_the_command_in_the_readme \
    the_steps_work_in_the_other_order_and_twice_without_changing_the_password \
    the_server_trusts_nginx_and_limits_record_speed_on_any_network \
    the_options_file_has_the_last_word_on_both_replicas_and_is_taken_as_written \
    the_quoted_format_reads_the_file_as_release_1_0_0_did \
    the_replicas_differ_in_their_address_alone \
    the_network_has_ipv6_but_nginx_reaches_the_replicas_by_ipv4
