#!/bin/sh
# Plays Minesweeper in a terminal, with curl and jq. See --help.
set -euf

server=${MINESWEEPER_URL:-http://127.0.0.1:8080}
api=${server%/}/api/game
saves=${XDG_STATE_HOME:-${HOME:-.}/.local/state}/minesweeper/$(printf %s "$api" | tr -c 'A-Za-z0-9.' _)

usage() {
    cat <<END
Usage: $0 [easy|medium|hard|expert] [FIELD=VALUE...]
       $0 resume [GAMEID]    go on with the last game, or with this one
       $0 undo [GAMEID]      take back the move that ended it, unranked

The fields are those of /start, such as noGuess=true, player=Ada, or rows=5 cols=5 mines=4.
MINESWEEPER_URL names the server, which is now $server.

END
    commands
}

commands() {
    cat <<END
  ROW COL      dig a cell, as in: 4 4
  f ROW COL    flag it; again for a question mark, and again to clear it
  c ROW COL    chord: dig around a number that has all its flags
  hint         open a safe cell, and say why it is safe
  odds         show the chance of a mine in each cell (unranks the game)
  pause        stop the clock until the next move (unranks the game)
  board        show the board again
  resign       give up, and see the mines
  help         show this list
  q            leave, and keep the game for later
END
}

die() {
    echo "$*" >&2
    exit 1
}

# request ROUTE CURL_OPTION...: leaves the reply in a file, and fails if it is a refusal.
# curl waits out a 429, 502 or 503 for as long as Retry-After says, and in a game any break.
request() {
    route=$1
    shift
    : >"$reply"
    code=$(curl --no-progress-meter --retry 8 --retry-max-time 120 ${game:+--retry-all-errors} \
        --output "$reply" --write-out '%{http_code}' "$@" "$api/$route") ||
        die "No reply from $api. Is the server running?"
    [ "$code" = 200 ]
}

# Says why the last request was refused. A proxy's refusal is not JSON.
explain() {
    jq -er '"\(.message) \(.detail)"' "$reply" 2>/dev/null ||
        echo "$api/$route replied with status $code."
}

# Prints the state in the last reply, less its secret, and notes how the game stands.
show() {
    sed '/^gameId /d' "$reply"
    status=$(sed -n 's/^status \([a-z]*\) .*/\1/p' "$reply")
    version=$(sed -n 's/^status .* version \([0-9]*\) .*/\1/p' "$reply")
}

load() {
    request "state?format=text" --get --data-urlencode "gameId=$game" || die "$(explain)"
}

start() {
    request "start?format=text" --data game=minesweeper "$@" || die "$(explain)"
    game=$(sed -n 's/^gameId *//p' "$reply")
}

# Sends the game's version too, so that a move which is sent again is not made twice.
move() {
    route=$1
    shift
    if request "$route?format=text" --data "gameId=$game&version=$version" "$@"; then
        show
    elif [ "$(jq -r .code "$reply" 2>/dev/null)" = version_conflict ]; then
        load
        show
        echo 'The game had moved on. This is how it stands.'
    else
        explain >&2
    fi
}

move_at() {
    if [ $# = 3 ]; then
        move "$1" --data-urlencode "row=$2" --data-urlencode "col=$3"
    else
        echo "That needs a row and a column, as in: $1 4 4"
    fi
}

print_reply() {
    if request "$@"; then cat "$reply"; else explain >&2; fi
}

obey() {
    word=${1-board}
    [ $# = 0 ] || shift
    case $word in
    [0-9]*) move_at dig "$word" "$@" ;;
    d | dig) move_at dig "$@" ;;
    f | flag) move_at flag "$@" ;;
    c | chord) move_at chord "$@" ;;
    h | hint) move hint --data explain=true ;;
    o | odds) print_reply "analyze?format=text" --data "gameId=$game" ;;
    p | pause) move pause ;;
    b | board) load && show ;;
    resign) move resign ;;
    help | '?') commands ;;
    q | quit | exit) return 1 ;;
    *) printf 'There is no command "%s". Type help for the list.\n' "$word" ;;
    esac
}

has_ended() {
    [ "$status" = won ] || [ "$status" = lost ]
}

# Takes the game that is named, or else the last one played on this server.
recall() {
    game=${1-$(cat "$saves/game" 2>/dev/null || true)}
    [ -n "$game" ] || die "No game on $server is remembered. Start one with: $0"
    load
}

start_with_fields() {
    for field; do
        case $field in
        -*) die "There is no option $field. See: $0 --help" ;;
        *=*) set -- "$@" --data-urlencode "$field" ;;
        *) set -- "$@" --data-urlencode "difficulty=$field" ;;
        esac
        shift
    done
    start "$@"
}

case ${1-} in -h | --help | help) usage && exit ;; esac
for tool in curl jq; do
    command -v $tool >/dev/null || die "This needs $tool."
done
reply=$(mktemp)
trap 'rm -f "$reply"' EXIT
trap 'exit 130' INT TERM HUP
game=

case ${1-} in
resume) shift && recall "$@" ;;
undo)
    shift && recall "$@"
    show >/dev/null
    has_ended || die "That game has not ended. Go on with it: $0 resume"
    start --data "from=$game&atVersion=$((version - 1))"
    ;;
*) start_with_fields "$@" ;;
esac
show
[ -n "$version" ] || die 'That is not a game of Minesweeper.'
# The id is a secret: whoever has it can play.
(umask 077 && mkdir -p "$saves" && echo "$game" >"$saves/game") 2>/dev/null || unsaved=" $game"

until has_ended; do
    printf 'ROW COL, f ROW COL, help or q> '
    read -r line || [ -n "$line" ] || break
    # shellcheck disable=SC2046 # its words, with "F4,4" read as "f 4 4"
    obey $(printf '%s\n' "$line" | tr 'A-Z,()\r' 'a-z    ' | sed 's/^ *\([a-z]*\)/\1 /') || break
done

echo
if ! has_ended; then
    echo "To go on with this game: $0 resume${unsaved-}"
    exit
fi
print_reply "review?format=text&gameId=$game"
[ "$status" = won ] || printf '\nTo take back the last move: %s\n' "$0 undo${unsaved-}"
