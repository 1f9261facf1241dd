#!/bin/bash
# Sourced by the scripts that try a deployment. They run at the top of the source tree.
set -euo pipefail

top=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "$*" >&2
    exit 1
}

# run_tests FUNCTION...: runs each in a shell of its own, up to the first that fails.
run_tests() {
    local test passed=0

    for test; do
        # As a job, because `set -e` would not hold within a condition.
        (
            set -E
            trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
            "$test"
        ) >"$work/log" 2>&1 &
        if ! wait $!; then
            uniq "$work/log"
            printf 'FAILED: %s\n%d passed, 1 failed\n' "${test//_/ }" "$passed"
            exit 1
        fi
        passed=$((passed + 1))
    done
    echo "$passed passed, 0 failed"
}

# serve COMMAND...: starts a daemon for the rest of the test, and sets $url.
serve() {
    : >"$work/announced"
    "$@" >"$work/announced" &
    server=$!
    trap 'kill "$server"; wait "$server" || true' EXIT
    for _ in $(seq 1200); do
        url=$(sed -n 's/^listening on //p' "$work/announced")
        [ -z "$url" ] || return 0
        kill -0 "$server"
        sleep 0.1
    done
    fail "the daemon did not start"
}

fetch() {
    curl --silent --show-error --fail --noproxy '*' "$url$1" "${@:2}"
}

# Wins a game at $url, and sets $game.
win_a_game() {
    game=$(fetch /api/game/start -d '{"layout": ["....*"]}' | jq -r .gameId)
    [ "$(fetch /api/game/dig -d "gameId=$game&row=0&col=0" | jq -r .status)" = won ]
    [[ $(fetch /) == *'<html'* && $(fetch /openapi.yaml) == *'openapi: 3.1'* ]]
}

# recipe PAGE HEADING [N [LANGUAGE]]: prints the Nth block of commands under a heading.
recipe() {
    awk -v heading="$2" -v wanted="${3:-1}" -v language="${4:-sh}" '
        /^```/ {
            fenced = !fenced
            chosen = fenced && within && $0 == "```" language && ++count == wanted
            next
        }
        !fenced && sub(/^#+ /, "") { within = $0 == heading }
        chosen { print; found = 1 }
        END { exit !found }' "$top/$1" || fail "$1 has no such block under $2"
}

# follow PAGE HEADING [N]: runs those commands in this shell, as a reader would.
follow() {
    local commands

    commands=$(recipe "$@")
    echo "$commands"
    eval "$commands"
}

# eventually COMMAND...: tries it until it succeeds.
eventually() {
    for _ in $(seq 600); do
        if "$@"; then return 0; fi
        sleep 0.1
    done
    fail "never succeeded: $*"
}
