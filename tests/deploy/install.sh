#!/bin/bash
# Builds and installs from the tarball and from a git clone, and uses what was installed.
# Usage: install.sh TARBALL
# shellcheck source=tests/deploy/common.sh
. tests/deploy/common.sh

tarball=$(realpath "$1")
prefix=$work/prefix
stage=$work/stage
# Optimising would only take longer.
export CFLAGS='-O0 -Werror' PKG_CONFIG_PATH=$prefix/lib/pkgconfig:${PKG_CONFIG_PATH-}
unset MAKEFLAGS MAKELEVEL BUILD SANITIZE WITH_POSTGRESQL
cd "$work" || exit

configure_names_a_missing_library() {
    mkdir source
    tar -xzf "$tarball" -C source --strip-components=1
    cd source || exit
    if PKG_CONFIG_LIBDIR=$work PKG_CONFIG_PATH='' ./configure 2>errors; then
        fail "configure passed with no libraries"
    fi
    grep libmicrohttpd-dev errors
}

the_tarball_installs_through_configure_without_libpq() {
    (cd source && ./configure --prefix="$prefix" --without-postgresql)
    make -C source -j"$(nproc)" install
    make -C source install PREFIX="$work/other"
    grep -x "libdir=$work/other/lib" other/lib/pkgconfig/minesweeper.pc
    rm -r source
    [[ $(readelf -d "$prefix/bin/minesweeperd") != *libpq* ]]
    serve "$prefix/bin/minesweeperd" --port 0
    win_a_game
}

without_libpq_a_postgresql_url_is_refused() {
    local status=0

    timeout 60 "$prefix/bin/minesweeperd" --port 0 --db "postgresql:///games?host=$work" 2>errors ||
        status=$?
    [ "$status" = 1 ]
    grep -i 'without.*postgresql\|libpq' errors
}

a_program_builds_against_the_shared_and_the_static_library() {
    local flags

    read -ra flags < <(pkg-config --cflags --libs --static minesweeper)
    cc -std=c11 -Wall -Wextra -Werror -pedantic -o shared "$top/tests/deploy/player.c" "${flags[@]}"
    cc -static -o static "$top/tests/deploy/player.c" "${flags[@]}"
    [[ $(readelf -d shared) == *'[libminesweeper.so.1]'* ]]
    LD_LIBRARY_PATH=$prefix/lib ./shared
    ./static
}

each_header_compiles_alone() {
    for header in "$prefix"/include/minesweeper/*.h; do
        cc -std=c11 -Wall -Werror -fsyntax-only -I"$prefix/include" -x c "$header"
    done
}

the_shared_library_exports_public_names_alone() {
    nm -D --defined-only "$prefix/lib/libminesweeper.so" | grep -v ' A ' >exported
    grep -q ' ms_replay_review@@MINESWEEPER_1.1$' exported
    # A new function belongs to its own release in libminesweeper.map, and not to the first.
    [ "$(grep -c '@@MINESWEEPER_1$' exported)" = 43 ]
    if grep -v ' ms_' exported; then fail "these should be hidden"; fi
}

the_daemon_is_hardened() {
    readelf -W --dynamic --dyn-syms --segments "$prefix/bin/minesweeperd" >elf
    grep 'Flags:.* NOW.* PIE' elf
    grep GNU_RELRO elf
    grep __stack_chk_fail elf
}

options_in() {
    tr -d "\\\\" | grep -oE -- '--[a-z][a-z-]+' | sort -u
}

the_man_page_and_the_manual_list_the_options_of_help() {
    "$prefix/bin/minesweeperd" --help | options_in >options
    options_in <"$prefix/share/man/man1/minesweeperd.1" | diff options -
    grep '^|' "$top/docs/operations.md" | options_in | diff options -
}

a_git_clone_installs_into_a_staging_folder() {
    git clone --quiet "$top" clone
    make -C clone -j"$(nproc)" install prefix=/usr DESTDIR="$stage"
    grep -x ExecStart=/usr/bin/minesweeperd "$stage/usr/lib/systemd/system/minesweeperd.service"
    grep -x libdir=/usr/lib "$stage/usr/lib/pkgconfig/minesweeper.pc"
    mv clone moved
    serve "$stage/usr/bin/minesweeperd" --port 0
    mv moved clone
    win_a_game
}

the_library_page_works_under_a_prefix_of_ones_own() {
    cd clone || exit
    HOME=$work/home
    PKG_CONFIG_PATH=''
    follow docs/library.md 'A whole program' 2
    recipe docs/library.md 'A whole program' 1 c >play.c
    follow docs/library.md 'A whole program' 1 | grep -E '^(won|lost) in'
    ldd play | grep "$HOME/.local/lib/libminesweeper.so.1"
}

libatomic_is_linked_where_the_compiler_says_that_it_is_needed() {
    local macro=__GCC_ATOMIC_LLONG_LOCK_FREE

    make -C clone --dry-run BUILD=needed CFLAGS="-U$macro -D$macro=1" >commands
    grep -q -- -latomic commands
}

a_prefix_that_is_not_absolute_is_refused() {
    if make -C clone install 'PREFIX=~/games' 2>errors; then fail "it installed"; fi
    grep 'absolute path' errors
}

uninstall_leaves_no_file() {
    touch "$stage/usr/lib/libminesweeper.so.1.0.0" # from before an upgrade
    make -C clone uninstall prefix=/usr DESTDIR="$stage"
    if find "$stage" -not -type d | grep .; then fail "these are left"; fi
}

run_tests \
    configure_names_a_missing_library \
    the_tarball_installs_through_configure_without_libpq \
    without_libpq_a_postgresql_url_is_refused \
    a_program_builds_against_the_shared_and_the_static_library \
    each_header_compiles_alone \
    the_shared_library_exports_public_names_alone \
    the_daemon_is_hardened \
    the_man_page_and_the_manual_list_the_options_of_help \
    a_git_clone_installs_into_a_staging_folder \
    the_library_page_works_under_a_prefix_of_ones_own \
    libatomic_is_linked_where_the_compiler_says_that_it_is_needed \
    a_prefix_that_is_not_absolute_is_refused \
    uninstall_leaves_no_file
