#!/bin/sh
# Plays Minesweeper in a terminal, with curl and jq. See --help.
set -euf

server=${MINESWEEPER_URL:-http://127.0.0.1:8080}
api=${server%/}/api/game
saves=${XDG_STATE_HOME:-${HOME:-.}/.local/state}/minesweeper/$(printf %s "$api" | tr -c 'A-Za-z0-9.' _)

usage() {
    cat <<END
Usage: $0 [easy|medium|hard|expert] [FIELD=VALUE...]
       $0 daily [NAME]       play today's board against everyone, or see your place
       $0 resume [GAMEID]    go on with the last game, or with this one
       $0 undo [GAMEID]      take back the move that ended it, unranked
       $0 review [GAMEID]    grade its moves

The fields are those of /start, such as noGuess=true, player=Ada, or rows=5 cols=5 mines=4.
MINESWEEPER_URL names the server, which is now $server.
The daily makes you an account, unless MINESWEEPER_TOKEN has one's token. It is kept in:
$saves/token

END
    commands
}

commands() {
    cat <<END
  ROW COL      dig a cell, as in: 4 4
  f ROW COL    flag it; again for a question mark, and again to clear it
  c ROW COL    chord: dig around a number that has all its flags
END
    [ -n "${challenge-}" ] || cat <<END
  hint         open a safe cell, and say why it is safe
  odds         show the chance of a mine in each cell (unranks the game)
  pause        stop the clock until the next move (unranks the game)
END
    cat <<END
  board        show the board again
  resign       give up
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

# Secrets reach curl in files, because other users can read a command line.
request_signed_in() {
    echo "${token:+Authorization: Bearer $token}" >"$scratch/header"
    request "$@" --header "@$scratch/header"
}

take_game() {
    game=$1
    printf %s "$game" >"$scratch/game"
}

field() {
    jq -r "$1" "$reply" 2>/dev/null
}

# Says why the last request was refused. A proxy's refusal is not JSON.
explain() {
    jq -r '.message + " " + .detail' "$reply" 2>/dev/null | grep '[^ ]' ||
        echo "$api/$route replied with status $code."
}

# Notes how the game in the last reply stands.
note() {
    status=$(sed -n 's/^status \([a-z]*\) .*/\1/p' "$reply")
    version=$(sed -n 's/^status .* version \([0-9]*\) .*/\1/p' "$reply")
    challenge=$(sed -n 's/^challengeId *//p' "$reply")
    sealed_until=$(sed -n 's/^boardNumber .* closesAt \(.*\)T\(..:..\).* sealed$/\1 \2 UTC/p' "$reply")
}

# Prints it too, less its secret.
show() {
    sed '/^gameId /d' "$reply"
    note
}

load() {
    request "state?format=text" --get --data-urlencode "gameId@$scratch/game" || die "$(explain)"
}

# With no token read, as for all but the daily, the game is nobody's.
start() {
    request_signed_in "start?format=text" --data game=minesweeper "$@" || die "$(explain)"
    take_game "$(sed -n 's/^gameId *//p' "$reply")"
}

# Sends the game's version too, so that a move which is sent again is not made twice.
move() {
    route=$1
    shift
    if request "$route?format=text" --data-urlencode "gameId@$scratch/game" \
        --data "version=$version" "$@"; then
        show
    elif field .code | grep -Eqx 'version_conflict|game_over'; then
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

review() {
    print_reply "review?format=text" --get --data-urlencode "gameId@$scratch/game"
}

# Says why this game does not allow a command, or fails if it does.
say_why_not() {
    case $1 in
    h | hint | o | odds)
        [ -n "$challenge" ] && echo 'No hints or odds here: everyone plays a challenge unaided.'
        ;;
    p | pause)
        [ -n "$challenge" ] && echo 'No pause here: in a challenge, the clock runs to the end.'
        ;;
    undo | review)
        if [ -n "$sealed_until" ]; then
            echo "No $1 until $sealed_until: it would show mines that others are still looking for."
        else
            ! has_ended && echo "That game has not ended, so there is no $1 yet."
        fi
        ;;
    *) return 1 ;;
    esac
}

obey() {
    word=${1-board}
    [ $# = 0 ] || shift
    if say_why_not "$word"; then return; fi
    case $word in
    [0-9]*) move_at dig "$word" "$@" ;;
    d | dig) move_at dig "$@" ;;
    f | flag) move_at flag "$@" ;;
    c | chord) move_at chord "$@" ;;
    h | hint) move hint --data explain=true ;;
    o | odds) print_reply "analyze?format=text" --data-urlencode "gameId@$scratch/game" ;;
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
    take_game "${1-$(cat "$saves/game" 2>/dev/null || true)}"
    [ -n "$game" ] || die "No game on $server is remembered. Start one with: $0"
    load
    note
}

read_token() {
    token=$(printf %s "${MINESWEEPER_TOKEN:-$(cat "$saves/token" 2>/dev/null)}" | tr -d '[:space:]')
}

# Leaves the account in the reply. A new one is named later, so that a lost reply takes no name.
sign_in() {
    read_token
    if [ -n "$token" ]; then
        if request_signed_in account; then return; fi
        [ "$(field .code)" = unauthorized ] || die "$(explain)"
        [ -z "${MINESWEEPER_TOKEN-}" ] || die "$server has no account with that MINESWEEPER_TOKEN."
        die "$server does not know the token in $saves/token
Put the account's new token there, or delete the file to get a new account."
    fi
    { mkdir -p "$saves" && touch "$saves/token"; } 2>/dev/null ||
        die "The daily needs an account, and its token cannot be kept in $saves."
    request accounts --data '{}' || die "$(explain)
If you were given a token, set MINESWEEPER_TOKEN to it."
    token=$(field .token)
    chmod 600 "$saves/token"
    echo "$token" >"$saves/token"
    echo "You have a new account. Its only key is in $saves/token"
}

rename() {
    request_signed_in account --data-urlencode "name=$1"
}

ask() {
    printf '%s' "$1"
    read -r answer || [ -n "$answer" ] || echo
    answer=$(printf %s "$answer" | tr -d '\r')
}

ask_name() {
    while ask 'Your name in the standings (Enter for none): ' && [ -n "$answer" ]; do
        [ "$answer" != q ] || exit 0
        if rename "$answer"; then return; fi
        explain >&2
    done
}

read_challenge() {
    request_signed_in "challenge?challengeId=$challenge" || die "$(explain)"
}

time_left() {
    field '[.closesAt, .now | .[:19] + "Z" | fromdate] | (.[0] - .[1]) / 60 | floor
        | "\(. / 60 | floor) h \(. % 60) min"'
}

show_standings() {
    read_challenge
    # shellcheck disable=SC2016 # $you is jq's
    field 'def right(width): tostring | " " * (width - length) + .;
        def result: if .status != "finished" then .status
            elif .played > 1 then "won \(.won) of \(.played)"
            elif .won == 1 then "\(.timeMs / 1000) s" else "lost at \(.progress)%" end;
        .you as $you
        | if $you then "Your place: \($you.rank) of \(.total)" else "You are not in the standings." end,
        (.standings + [$you // empty] | unique_by(.rank)[]
            | (if .rank == $you.rank then ">" else " " end) + (.rank | right(6))
                + (result | right(14)) + "  " + (.name // "(no name)"))'
    case $challenge:$(field .status) in daily-*:open) echo "The next board comes in $(time_left)." ;; esac
    echo "In a browser: ${server%/}/?challenge=$challenge"
}

# Begins today's attempt once the player agrees, or finds the one already begun.
start_daily() {
    case $* in -* | *=*) die "The daily takes only your name, as in: $0 daily Ada" ;; esac
    sign_in
    [ $# = 0 ] || rename "$*" || die "$(explain)"
    name=$(field '.name // empty')
    challenge=daily
    read_challenge
    challenge=$(field .challengeId)
    left=$(time_left)
    request_signed_in "games?challengeId=$challenge" || die "$(explain)"
    if [ "$(field .total)" = 0 ]; then
        echo "The daily of ${challenge#daily-}: one board for everyone, open for another $left."
        echo 'You have one try. The clock runs at once, and goes on if you leave.'
        [ -n "$name" ] || ask_name
        ask "Start now${name:+, $name}? [y/N] "
        case $answer in [Yy] | [Yy][Ee][Ss]) ;; *) echo 'Not started. Your try is kept.' && exit ;; esac
    elif [ "$(field '.games[0].gameId')" = null ]; then
        echo "Today's try was made under an earlier token."
        show_standings
        exit
    fi
    start --data "challengeId=$challenge&boardNumber=1"
}

start_with_fields() {
    for word; do
        case $word in
        -*) die "There is no option $word. See: $0 --help" ;;
        *=*) set -- "$@" --data-urlencode "$word" ;;
        *) set -- "$@" --data-urlencode "difficulty=$word" ;;
        esac
        shift
    done
    start "$@"
}

case ${1-}:${2-} in -h:* | --help:* | help:* | *:-h | *:--help | *:help) usage && exit ;; esac
for tool in curl jq; do
    command -v $tool >/dev/null || die "This needs $tool."
done
umask 077
scratch=$(mktemp -d)
reply=$scratch/reply
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM HUP
game=
token=

case ${1-} in
resume) shift && recall "$@" ;;
daily) shift && start_daily "$@" ;;
undo)
    shift && recall "$@"
    if say_why_not undo >&2; then exit 1; fi
    start --data-urlencode "from@$scratch/game" --data "atVersion=$((version - 1))"
    ;;
review)
    shift && recall "$@"
    if say_why_not review >&2; then exit 1; fi
    review
    exit
    ;;
*) start_with_fields "$@" ;;
esac
show
[ -n "$version" ] || die 'That is not a game of Minesweeper.'
# The id is a secret: whoever has it can play.
(mkdir -p "$saves" && echo "$game" >"$saves/game") 2>/dev/null || unsaved=" $game"

until has_ended; do
    printf 'ROW COL, f ROW COL, help or q> '
    read -r line || [ -n "$line" ] || break
    # shellcheck disable=SC2046 # its words, with "F4,4" read as "f 4 4"
    obey $(printf '%s\n' "$line" | tr 'A-Z,()\r' 'a-z    ' | sed 's/^ *\([a-z]*\)/\1 /') || break
done

echo
if ! has_ended; then
    echo "${challenge:+The clock is still running. }To go on with this game: $0 resume${unsaved-}"
elif [ -n "$challenge" ]; then
    say_why_not review || echo "To grade your moves: $0 review${unsaved-}"
    echo
    read_token
    show_standings
else
    review
    [ "$status" = won ] || printf '\nTo take back the last move: %s\n' "$0 undo${unsaved-}"
fi
