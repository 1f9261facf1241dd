# Prints JavaScript without its comments, spacing and needless punctuation, and with short names for
# its variables. It relies on what ESLint demands: semicolons, and no name that shadows another.
# A test checks that the result is the same program.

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
        keeps_global[names[i]] = is_taken[names[i]] = 1
}

function take(expected,    token) {
    if (!match(rest, expected)) {
        print FILENAME ":" FNR ": a string or pattern must end on its line" >"/dev/stderr"
        exit 1
    }
    token = substr(rest, 1, RLENGTH)
    rest = substr(rest, RLENGTH + 1)

    if ((last == "," && token ~ /^[])}]$/) || (last == ";" && token == "}"))
        count--
    if (token == "=>" && last == ")" && tokens[count - 2] == "(" && tokens[count - 1] ~ WORD) {
        count -= 2
        tokens[count] = tokens[count + 1]
    }
    if (token ~ /^[])}]/)
        depth--
    tokens[++count] = last = token
    within[count] = open[depth]
    depths[count] = depth + 0
    follows_space[count] = is_spaced
    if (token ~ /^[[({]$/ || token ~ /^[`}].*\$\{$/)
        open[++depth] = token
    is_taken[token] = 1
    is_spaced = 0
}

# Whether the word at `i` is a parameter in a plain list, as in `(one, other) =>`.
function is_arrow_parameter(i) {
    if (tokens[i + 1] == "=>")
        return 1
    if (tokens[i - 1] !~ /^[(,]$/)
        return 0
    while (tokens[i + 1] == "," && tokens[i + 2] ~ WORD)
        i += 2
    return tokens[i + 1] == ")" && tokens[i + 2] == "=>"
}

# Finds the names that are declared at the top level, and within each top-level statement.
function survey(    i, token, before, after, is_class, is_header, statement) {
    for (i = 1; i <= count; i++) {
        token = tokens[i]
        before = tokens[i - 1]
        after = tokens[i + 1]
        if (!depths[i] && token ~ /^(function|class|const|let)$/) {
            statement++
            is_class = token == "class"
            is_header = token == "function"
        }
        if (token == "{")
            is_header = 0
        scopes[i] = statement
        is_member[i] = before == "." || (is_class && depths[i] == 1)
        if (token !~ WORD || is_member[i])
            continue

        if (!depths[i] && before ~ /^(function|class|const|let)$/)
            is_global[token] = 1
        else if (before ~ /^(const|let)$/ || is_arrow_parameter(i) ||
                 (is_header && before ~ /^[(,]$/ && after ~ /^[),=]$/))
            is_local[statement, token] = 1
        # In `{ word, ... }` and the like, the word may name a property too.
        if (within[i] == "{" && before ~ /^[{,]$/ && after ~ /^[,:=}(]$/) {
            keeps_local[statement, token] = 1
            if (after != "(")
                keeps_global[token] = 1
        }
    }
}

# The next name of this length that the source does not use. `series` has its own count.
function new_name(series, size,    name, n) {
    do {
        n = made[series]++
        for (name = ""; length(name) < size || n; n = int(n / length(LETTERS)))
            name = substr(LETTERS, n % length(LETTERS) + 1, 1) name
    } while (name in is_taken)
    return name
}

function shorten(i,    word, scope) {
    word = tokens[i]
    scope = (scopes[i], word) in is_local ? scopes[i] : "global"
    if (is_member[i] || (scope, word) in keeps_local ||
        (scope == "global" && (!(word in is_global) || word in keeps_global)))
        return word == "const" && !is_member[i] ? "let" : word
    if (!((scope, word) in short))
        short[scope, word] = scope == "global" ? new_name(scope, 2) : new_name(scope, 1)
    return short[scope, word]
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
        } else if (first == "/" && last ~ /^([[(,=:!&|?{;]|=>|return)$|\$\{$/) {
            take(PATTERN)
        } else {
            take(rest ~ WORD ? WORD : "^(=>|\\.\\.\\.|.)")
        }
    }
}

END {
    survey()
    for (i = 1; i <= count; i++) {
        token = shorten(i)
        would_merge = (printed ~ /[A-Za-z0-9_$]$/ && token ~ /^[A-Za-z0-9_$]/) ||
            (follows_space[i] && printed ~ /^[-+\/]$/ && index(token, printed) == 1)
        printf "%s%s", would_merge ? " " : "", token
        printed = token
    }
    print ""
}
