#!/bin/sh
# Plays Minesweeper in a terminal, with curl and jq. Arguments are fields for /start:
#   examples/play.sh difficulty=medium noGuess=true player=Ada
set -eu

api=${MINESWEEPER_URL:-http://127.0.0.1:8080}/api/game

# Prints the reply. If it is a refusal, says why and fails.
call() {
    if reply=$(curl -s --fail-with-body "$@"); then
        printf '%s\n' "$reply"
    elif [ -n "$reply" ]; then
        printf '%s' "$reply" | jq -r '"\(.message) \(.detail)"' >&2
        return 1
    else
        echo "No reply from $api. Is the server running?" >&2
        exit 1
    fi
}

status() {
    call "$api/state?gameId=$game" | jq -r .status
}

for field; do
    set -- "$@" --data-urlencode "$field"
    shift
done
state=$(call -d game=minesweeper "$@" "$api/start")
game=$(printf '%s' "$state" | jq -r .gameId)
call "$api/state?gameId=$game&format=text"

while printf 'dig|flag|chord ROW COL, hint, resign> ' && read -r action row col; do
    case $action in
    d | dig) set -- "$api/dig" --data-urlencode "row=$row" --data-urlencode "col=$col" ;;
    f | flag) set -- "$api/flag" --data-urlencode "row=$row" --data-urlencode "col=$col" ;;
    c | chord) set -- "$api/chord" --data-urlencode "row=$row" --data-urlencode "col=$col" ;;
    h | hint) set -- "$api/hint" -d explain=true ;;
    resign) set -- "$api/resign" ;;
    *) continue ;;
    esac
    call "$@" -d "gameId=$game" -d format=text || continue
    case $(status) in won | lost) exit ;; esac
done
echo
