#!/bin/bash
# The packages' life under systemd. It changes the whole system, so only boot.sh runs it.
# shellcheck source=tests/deploy/common.sh
. tests/deploy/common.sh

[ -e /etc/systemd/system/tests.service ] || fail "this is for make check-deb to run"
page=docs/deploying.md
url=http://127.0.0.1:8080
db=/var/lib/minesweeperd/minesweeper.db
backups=/var/lib/minesweeperd-backups

await_server() {
    eventually minesweeperd health
}

# So many starts in a row would pass systemd's limit.
restart() {
    systemctl reset-failed
    systemctl restart minesweeperd
    await_server
}

the_first_game_is_there() {
    await_server
    [ "$(fetch "/api/game/state?gameId=$(cat "$work/first")" | jq -r .status)" = won ]
}

installing_starts_a_server_that_is_not_root_and_its_timer() {
    follow $page 'The Debian package' 2
    await_server
    win_a_game
    echo "$game" >"$work/first"
    [ "$(stat -c %u $db)" -gt 0 ]
    systemctl is-enabled minesweeperd
    systemctl is-enabled minesweeperd-backup.timer
    systemctl is-active minesweeperd-backup.timer
    [ ! -e $backups ]

    local version
    version=$(dpkg-query -W -f '${Version}' minesweeperd)
    [ "$(minesweeperd --version)" = "minesweeperd $version" ]
    [[ $(fetch /openapi.yaml) == *$'\n'"  version: $version"$'\n'* ]]
}

options_are_private_and_taken_as_written() {
    [ "$(stat -c %a /etc/default/minesweeperd)" = 600 ]
    # shellcheck disable=SC2016 # the $ is part of the token
    local token='choose$your#own'

    printf '%s\n' "MINESWEEPER_ADMIN_TOKEN=$token" BACKUP_COPIES=2 MINESWEEPER_GAME_TTL=2147483647 \
        >>/etc/default/minesweeperd
    restart
    fetch /metrics -H "Authorization: Bearer $token" -o /dev/null
    if fetch /metrics -H 'Authorization: Bearer choose'; then fail "half the token did"; fi
}

the_timer_backs_up_and_rotates() {
    follow docs/operations.md 'Back up'
    rm $backups/*
    touch $backups/minesweeper-2001010{1,2}T033000Z.db

    # As after a night on which the machine was off, but without the random delay.
    systemctl stop minesweeperd-backup.timer
    mkdir /run/systemd/system/minesweeperd-backup.timer.d
    printf '[Timer]\nRandomizedDelaySec=0\n' >/run/systemd/system/minesweeperd-backup.timer.d/now.conf
    touch -d '2 days ago' /var/lib/systemd/timers/stamp-minesweeperd-backup.timer
    systemctl daemon-reload
    systemctl start minesweeperd-backup.timer
    eventually test ! -e $backups/minesweeper-20010101T033000Z.db
    [ "$(find $backups/ -type f | wc -l)" = 2 ]
}

a_backup_is_restored_over_a_crash() {
    win_a_game
    systemctl kill --signal=KILL minesweeperd
    # shellcheck disable=SC2034 # for the commands that follow
    copy=$(find $backups/ -type f -size +0)
    follow docs/operations.md Restore
    the_first_game_is_there
    if fetch "/api/game/state?gameId=$game"; then fail "a later game is there"; fi
    win_a_game
}

removing_and_purging_keep_the_games_and_the_backups() {
    apt-get remove minesweeperd
    if fetch /healthz; then fail "it still runs"; fi
    if systemctl is-active minesweeperd-backup.timer; then fail "the timer still runs"; fi
    grep BACKUP_COPIES=2 /etc/default/minesweeperd
    mv /etc/default/minesweeperd "$work/options"
    follow $page 'The Debian package' 2
    the_first_game_is_there

    cp "$work/options" /etc/default/minesweeperd
    apt-get purge minesweeperd
    [ ! -e /etc/default/minesweeperd ]
    [ "$(find $backups/ -type f | wc -l)" = 2 ]
    cp "$work/options" /etc/default/minesweeperd
    follow $page 'The Debian package' 2
    the_first_game_is_there
    cmp "$work/options" /etc/default/minesweeperd
}

schema_of() {
    sqlite3 -readonly "$1" 'PRAGMA user_version'
}

# A reply may have gained fields, but has each of the release's with its value.
gives_the_replies_of_the_release() {
    while read -r line; do
        fetch "/api/game/$(jq -r .target <<<"$line")" | jq -e --argjson line "$line" '
            . as $now | $line.reply | [paths(type | . != "object" and . != "array") as $path
            | getpath($path) == ($now | getpath($path))] | all' || fail "changed: $line"
    done <tests/fixtures/sqlite-1.jsonl
}

an_upgrade_over_a_database_of_release_1_0_0_keeps_every_game() {
    local schema

    apt-get install sqlite3
    schema=$(schema_of $db)
    systemctl stop minesweeperd
    rm $db*
    sqlite3 $db <tests/fixtures/sqlite-1.sql
    chown --reference=/var/lib/minesweeperd/. $db

    apt-get install --reinstall ./build/minesweeperd_*.deb
    await_server
    gives_the_replies_of_the_release
    win_a_game
    [ "$(schema_of $db)" = "$schema" ]
    [ "$schema" = 1 ] || [ "$(schema_of $db.schema-1)" = 1 ]
}

an_upgrade_restarts_the_server() {
    local before

    before=$(systemctl show --property=InvocationID minesweeperd)
    apt-get install --reinstall ./build/minesweeperd_*.deb
    await_server
    [ "$(systemctl show --property=InvocationID minesweeperd)" != "$before" ]
}

a_program_builds_against_the_library_packages() {
    apt-get install ./build/libminesweeper*.deb pkgconf tcc libc6-dev
    cd "$work" || exit
    recipe docs/library.md 'A whole program' 1 c >play.c
    follow docs/library.md 'A whole program' | grep -E '^(won|lost) in'
}

the_games_can_be_removed_by_hand() {
    apt-get purge minesweeperd
    follow $page 'The Debian package' 3
    if find /var/lib -name 'minesweeper*.db*' | grep .; then fail "these are left"; fi
}

run_tests \
    installing_starts_a_server_that_is_not_root_and_its_timer \
    options_are_private_and_taken_as_written \
    the_timer_backs_up_and_rotates \
    a_backup_is_restored_over_a_crash \
    removing_and_purging_keep_the_games_and_the_backups \
    an_upgrade_over_a_database_of_release_1_0_0_keeps_every_game \
    an_upgrade_restarts_the_server \
    a_program_builds_against_the_library_packages \
    the_games_can_be_removed_by_hand
