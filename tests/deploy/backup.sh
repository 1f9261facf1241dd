#!/bin/bash
# minesweeperd-backup, on the database of a running server.
# Usage: backup.sh DAEMON
# shellcheck source=tests/deploy/common.sh
. tests/deploy/common.sh

PATH=$(dirname "$(realpath "$1")"):$top/packaging:$PATH
export MINESWEEPER_DB=$work/games.db
folder="$work/the copies"

copies() {
    find "$folder" -name 'minesweeper-2*Z.db' | wc -l
}

# refused STATUS WORDS ARGUMENT...: it fails so, and changes nothing in the folder.
refused() {
    local status=0 before

    before=$(cksum "$folder"/*)
    minesweeperd-backup "${@:3}" 2>"$work/errors" || status=$?
    [ "$status" = "$1" ]
    grep "$2" "$work/errors"
    [ "$(cksum "$folder"/*)" = "$before" ]
}

a_copy_holds_the_games_and_only_its_owner_reads_it() {
    serve minesweeperd --port 0
    win_a_game
    minesweeperd-backup "$folder"
    kill "$server"
    wait "$server"

    [ "$(stat -c %a "$folder" "$folder"/*)" = $'700\n600' ]
    cp "$folder"/* "$work/restored.db"
    serve minesweeperd --port 0 --db "$work/restored.db"
    [ "$(fetch "/api/game/state?gameId=$game" | jq -r .status)" = won ]
}

the_oldest_copies_go_and_other_files_stay() {
    rm "$folder"/*
    touch "$folder"/minesweeper-2001010{1..9}T033000Z.db "$folder"/minesweeper-{0-by-hand,keep}.db
    minesweeperd-backup "$folder" ''
    [ "$(copies)" = 7 ]
    ls "$folder"/minesweeper-{20010104T033000Z,0-by-hand,keep}.db
}

the_new_copy_stays_though_the_clock_was_set_back() {
    rm "$folder"/*
    touch "$folder"/minesweeper-2999010{1..3}T033000Z.db
    minesweeperd-backup "$folder" 1
    [ "$(copies)" = 1 ]
    test -s "$folder"/*
}

a_database_that_is_missing_empty_or_damaged_costs_no_copy() {
    MINESWEEPER_DB=$work/missing.db refused 1 'none was removed' "$folder" 1
    : >"$work/empty.db"
    MINESWEEPER_DB=$work/empty.db refused 1 'none was removed' "$folder" 1

    cp "$MINESWEEPER_DB" "$work/damaged.db"
    dd if=/dev/zero of="$work/damaged.db" bs=4096 seek=1 count=3 conv=notrunc
    MINESWEEPER_DB=$work/damaged.db refused 1 'none was removed' "$folder" 1
}

a_game_that_cannot_be_played_through_stops_no_copy_and_costs_none() {
    local status=0

    rm "$folder"/*
    touch "$folder/minesweeper-20010101T033000Z.db"
    minesweeperd backup "$work/unplayable.db"
    python3 -c 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])' \
        "$work/unplayable.db" "INSERT INTO games (id, revision, active_ms, moves, ended, history)
                               VALUES (randomblob(16), 1, 0, 0, 1, x'7f')"
    MINESWEEPER_DB=$work/unplayable.db minesweeperd-backup "$folder" 1 || status=$?
    [ "$status" = 1 ]
    [ "$(ls "$folder")" = $'minesweeper-20010101T033000Z.db\nminesweeper-unsound.db' ]
}

bad_arguments_and_postgresql_are_refused_by_name() {
    refused 2 Usage
    refused 2 Usage --db "$MINESWEEPER_DB"
    refused 2 'name a folder' "$MINESWEEPER_DB"
    for count in 0 -1 seven 99999999999999999999; do
        refused 2 'from 1 to 9999' "$folder" "$count"
    done
    MINESWEEPER_DB=postgresql:///games refused 1 pg_dump "$folder"
}

run_tests \
    a_copy_holds_the_games_and_only_its_owner_reads_it \
    the_oldest_copies_go_and_other_files_stay \
    the_new_copy_stays_though_the_clock_was_set_back \
    a_database_that_is_missing_empty_or_damaged_costs_no_copy \
    a_game_that_cannot_be_played_through_stops_no_copy_and_costs_none \
    bad_arguments_and_postgresql_are_refused_by_name
