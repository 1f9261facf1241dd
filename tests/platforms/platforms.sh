#!/bin/bash
# Starts the daemon in a bare Debian 13 root as a newcomer would, and runs the C tests there, with
# Debian's libraries and then with musl. Usage: platforms.sh [ROOT]
[ "$(id -u)" = 0 ] || exec sudo "$0" "$@"

# shellcheck source=tests/deploy/common.sh
. tests/deploy/common.sh

root=${1:-$work/root}
inside=(tests/platforms/in-root "$root")
# Optimising would only take longer.
make=(make --silent -j"$(nproc)" --output-sync=target CFLAGS='-O0 -Werror')

# Apart from starting the daemon, because that is given only so long.
a_bare_root_gets_what_it_needs() {
    "${inside[@]}" ./dev install run
}

dev_run_serves_a_game() {
    serve "${inside[@]}" CFLAGS='-O0 -Werror' ./dev run --port 0
    win_a_game
}

a_library_that_is_too_old_is_named() {
    mkdir -p "$root/old"
    printf 'Name: jansson\nDescription: old\nVersion: 2.12\n' >"$root/old/jansson.pc"
    if "${inside[@]}" PKG_CONFIG_PATH=/old make BUILD=/old/build 2>"$work/errors"; then
        fail "it was built"
    fi
    grep 'jansson 2.12 is too old' "$work/errors"
}

the_tests_pass_on_debian_13() {
    "${inside[@]}" apt-get -qq install --no-install-recommends check libpq-dev
    "${inside[@]}" "${make[@]}" check
}

# Debian's BusyBox is built without tsort.
busybox_builds_the_same_page() {
    "${inside[@]}" apt-get -qq install --no-install-recommends busybox
    mkdir -p "$root/busybox" "$root/page"
    "${inside[@]}" busybox --install -s /busybox
    ln -sf /usr/bin/{tsort,zopfli} "$root/busybox"
    "${inside[@]}" PATH=/busybox sh src/web/embed.sh /page openapi.yaml |
        cmp - "$root/minesweeperd/build/generated/embedded.h"
}

without_a_tool_for_its_hashes_the_page_is_not_built() {
    for tool in sha256sum base64; do
        mv "$root/busybox/$tool" "$work"
        if "${inside[@]}" PATH=/busybox sh src/web/embed.sh /page openapi.yaml >"$work/page" \
            2>"$work/errors"; then
            fail "it was built without $tool"
        fi
        grep "$tool: not found" "$work/errors"
        mv "$work/$tool" "$root/busybox"
    done
}

the_tests_pass_on_musl() {
    "${inside[@]}" tests/platforms/musl-libraries /musl
    "${inside[@]}" PKG_CONFIG_LIBDIR=/musl/lib/pkgconfig "${make[@]}" \
        CC=musl-gcc BUILD=build/musl check
    [[ $(readelf --segments "$root/minesweeperd/build/musl/minesweeperd") == *ld-musl* ]]
}

# There is no libpq for musl here to link it with.
the_postgresql_code_compiles_on_musl() {
    local sources=(src/sql/postgres*.c src/store/postgres/*.c src/store/store.c)
    local objects=("${sources[@]/%.c/.o}")

    "${inside[@]}" PKG_CONFIG_PATH=/musl/lib/pkgconfig "${make[@]}" \
        CC=musl-gcc WITH_POSTGRESQL=yes BUILD=build/musl-libpq "${objects[@]/#/build/musl-libpq/}"
}

run_tests \
    a_bare_root_gets_what_it_needs \
    dev_run_serves_a_game \
    a_library_that_is_too_old_is_named \
    the_tests_pass_on_debian_13 \
    busybox_builds_the_same_page \
    without_a_tool_for_its_hashes_the_page_is_not_built \
    the_tests_pass_on_musl \
    the_postgresql_code_compiles_on_musl
