# Prints JavaScript without its comments, spacing and needless punctuation, and with short names for
# what it declares at the top level. It relies on statements ending in semicolons, which ESLint
# demands. A test checks that the result is the same program.

BEGIN {
    WORD = "^[A-Za-z0-9_$#]+"
    STRING = "^('([^'\\\\]|\\\\.)*'|\"([^\"\\\\]|\\\\.)*\")"
    PATTERN = "^/([^/\\\\[]|\\\\.|\\[([^]\\\\]|\\\\.)*\\])+/[a-z]*"
    # From a backquote, or the brace that closes a value, to the next value or the end.
    TEMPLATE = "^.([^`$\\\\]|\\\\.|\\$[^{`])*(\\$?`|\\$\\{)"
    LETTERS = "etaoinsrlcdhupmfgvbwykxjqzETAOINSRLCDHUPMFGVBWYKXJQZ"

    # The game's state keeps its names, for whoever looks at it from the browser's console.
    split("grid difficulty flagMode gameStarted gameOver gameWon firstClick seconds score " \
          "hintsLeft flagsPlaced cellsRevealed totalSafeCells renderBoard do if in of", names)
    for (i in names)
        is_fixed[names[i]] = is_taken[names[i]] = 1
}

function take(expected,    token) {
    if (!match(rest, expected)) {
        print FILENAME ":" FNR ": a string or pattern must end on its line" >"/dev/stderr"
        exit 1
    }
    token = substr(rest, 1, RLENGTH)
    rest = substr(rest, RLENGTH + 1)

    # A word that may be a property anywhere, as in `a.word` or `{ word, ... }`, keeps its name.
    if (last == "." && tokens[count - 1] != ".")
        is_fixed[token] = 1
    if (open[depth] == "{" && tokens[count - 1] ~ /^[{,]$/ && token ~ /^[,:=}]$/)
        is_fixed[last] = 1
    if (depth == 0 && last ~ /^(function|class|const|let)$/ && token ~ WORD)
        is_declared[token] = 1

    if (token ~ /^[])}]/)
        depth--
    if (token ~ /^[[({]$/ || token ~ /^[`}].*\$\{$/)
        open[++depth] = token
    if ((last == "," && token ~ /^[])}]$/) || (last == ";" && token == "}"))
        count--
    if (token == ">" && last == "=" && tokens[count - 1] == ")" && tokens[count - 3] == "(" &&
        tokens[count - 2] ~ WORD) {
        # One parameter of an arrow function needs no parentheses.
        count -= 2
        tokens[count - 1] = tokens[count]
        tokens[count] = "="
    }
    tokens[++count] = last = token
    is_taken[token] = 1
    follows_space[count] = is_spaced
    is_spaced = 0
}

function new_name(    name, n) {
    do {
        name = ""
        for (n = ++names_made; n > 0; n = int((n - 1) / length(LETTERS)))
            name = substr(LETTERS, (n - 1) % length(LETTERS) + 1, 1) name
    } while (name in is_taken)
    return name
}

{
    for (rest = $0 " "; rest != "";) {
        first = substr(rest, 1, 1)
        if (in_comment) {
            in_comment = !index(rest, "*/")
            rest = in_comment ? "" : substr(rest, index(rest, "*/") + 2)
        } else if (sub(/^ +/, "", rest) || sub(/^\/\/.*/, "", rest)) {
            is_spaced = 1
        } else if (sub(/^\/\*/, "", rest)) {
            in_comment = is_spaced = 1
        } else if (first == "'" || first == "\"") {
            take(STRING)
        } else if (first == "`" || (first == "}" && open[depth] != "{")) {
            take(TEMPLATE)
        } else if (first == "/" && last ~ /^([[(,=:!&|?{;>]|return)$|\$\{$/) {
            take(PATTERN)
        } else {
            take(rest ~ WORD ? WORD : "^.")
        }
    }
}

END {
    for (i = 1; i <= count; i++) {
        token = tokens[i] == "const" && !("const" in is_fixed) ? "let" : tokens[i]
        if (token in is_declared && !(token in is_fixed)) {
            if (!(token in short))
                short[token] = new_name()
            token = short[token]
        }
        would_merge = (printed ~ /[A-Za-z0-9_$]$/ && token ~ /^[A-Za-z0-9_$]/) ||
            (follows_space[i] && printed ~ /^[-+\/]$/ && index(token, printed) == 1)
        printf "%s%s", would_merge ? " " : "", token
        printed = token
    }
    print ""
}
