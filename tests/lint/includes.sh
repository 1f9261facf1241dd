#!/bin/sh
# Checks that each layer includes only what docs/architecture.md allows it.
set -eu

status=0

# allow PATHS PATTERN: what the files under PATHS include must match PATTERN.
allow() {
    # shellcheck disable=SC2086 # PATHS is a list
    if grep -rnsE --include='*.[ch]' '^\s*#\s*include' $1 |
        grep -vE "include [<\"]($2)[>\"]" | sed 's/$/: not allowed in this layer/' | grep .; then
        status=1
    fi
}

pure='(assert|ctype|float|inttypes|limits|math|std(align|arg|bool|def|int|io|lib)|string)\.h'
posix='(dirent|endian|errno|fcntl|ifaddrs|libgen|malloc|netdb|poll|pthread|sched|semaphore|signal'
posix="$posix|stdatomic|strings|time|unistd|(arpa|linux|net|netinet|sys)/\w+)\.h"
name='[a-z0-9_/]+\.h'

library="$pure|minesweeper/$name"
base="$pure|$posix|base/$name"

allow include "$library"
allow src/engine "$library|engine/$name"
allow src/solver "$library|(engine|solver)/$name"
allow src/base "$base|uuid(/uuid)?\.h|utf8proc\.h"
allow src/game "$base|$library|game/$name"
allow src/sql "$base|sql/$name|sqlite3\.h|libpq-fe\.h"
allow src/tables "$base|$library|tables/$name|sql/(sql|migration)\.h|game/(mine_bits|snapshot)\.h"
allow src/store "$base|(sql|store)/$name|tables/(copy|schema)\.h"
allow src/session "$base|$library|(game|session|tables)/$name|store/store\.h"
allow src/http "$base|http/$name|microhttpd\.h"
allow src/api "$base|$library|(api|game|session|tables)/$name|http/http\.h|jansson\.h|embedded\.h"

# Among the library's headers, the engine may not use the solver's.
if grep -rnsE 'include .minesweeper/(solver|review|minesweeper)\.h' src/engine; then
    status=1
fi

# No files of src/http include one another in a circle. NAME.c and NAME.h count as one.
grep -oE '^#include "http/\w+' src/http/*.[ch] | sed -E 's|src/http/(\w+).*/|\1 |' |
    tsort >/dev/null || status=1

exit $status
