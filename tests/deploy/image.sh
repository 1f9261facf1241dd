#!/bin/bash
# Builds docker/Dockerfile and runs the image, as root, with no Docker engine and no image registry.
# Usage: image.sh [TARBALL], a Debian root to build on. By default mmdebstrap makes one.
# shellcheck source=tests/deploy/common.sh
. tests/deploy/common.sh

base_tarball=${1:-$work/base.tar}
[ "$(id -u)" = 0 ] || fail "this test needs root"
export BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker
buildah=(buildah --root "$work/images" --runroot "$work/run" --storage-driver vfs)
run=("${buildah[@]}" run -- box)

setting() {
    "${buildah[@]}" inspect --type image minesweeperd | jq -r ".Docker.config.$1"
}

the_image_builds() {
    [ -e "$base_tarball" ] || mmdebstrap --variant=apt bookworm "$base_tarball"
    "${buildah[@]}" from --name base scratch
    "${buildah[@]}" add base "$base_tarball" /
    "${buildah[@]}" commit --rm base localhost/base
    "${buildah[@]}" bud --pull-never --build-arg BASE=localhost/base --file docker/Dockerfile \
        --ignorefile docker/Dockerfile.dockerignore --tag minesweeperd .
    "${buildah[@]}" from --pull-never --name box minesweeperd
}

it_has_libpq_but_no_compiler_and_is_not_root() {
    [[ $("${run[@]}" ldd /usr/local/bin/minesweeperd) == *libpq* ]]
    [ "$("${run[@]}" id -u)" -gt 0 ]
    "${run[@]}" sh -c '! command -v cc && ! command -v gcc && ! command -v make'
}

# The container shares this machine's network, so it listens on loopback alone.
start_container() {
    # shellcheck disable=SC2016 # for the shell inside
    serve "${run[@]}" sh -c 'echo $$ >pid && exec "$0" --host 127.0.0.1 --port 0' \
        "$(setting 'Entrypoint[0]')"
}

# buildah would turn the signal into SIGKILL.
stop_container() {
    # shellcheck disable=SC2016 # for the shell inside
    "${run[@]}" sh -c 'kill "$(cat pid)"'
    wait "$server"
}

check_health() {
    local command

    mapfile -t command < <(setting 'Healthcheck.Test[1:][]')
    "${run[@]}" env MINESWEEPER_PORT="${url##*:}" "${command[@]}"
}

a_game_outlives_a_restart_and_the_health_check_tells_when_it_is_up() {
    start_container
    check_health
    win_a_game
    "${run[@]}" test -s "$(setting 'Volumes | keys[0]')/minesweeper.db"
    "${run[@]}" sh -c 'minesweeperd-backup /data/backups && test -s /data/backups/*.db'
    stop_container
    if check_health; then fail "healthy while stopped"; fi

    start_container
    [ "$(fetch "/api/game/state?gameId=$game" | jq -r .status)" = won ]
}

run_tests \
    the_image_builds \
    it_has_libpq_but_no_compiler_and_is_not_root \
    a_game_outlives_a_restart_and_the_health_check_tells_when_it_is_up
