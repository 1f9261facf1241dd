#!/bin/sh
# Usage: join.sh DIRECTORY
# Joins the page's sources into DIRECTORY/page.css and DIRECTORY/page.js, without their comments
# and spacing. The scripts are modules to an editor or a linter, and one script to the browser.
set -eu
export LC_ALL=C

out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

# Lines of "IMPORTED IMPORTER", for tsort, which refuses a cycle.
imports() {
    for file in web/*/*.js client/*.js; do
        sed -n -E "/^(import|\})/s|.* from '(.*)';\$|${file%/*}/\1 $file|p" "$file"
    done | sed -E -e 's|/\./|/|' -e :up -e 's|[a-z-]+/\.\./||' -e 't up'
}

# A feature's style sheet comes after those that all share.
styles() {
    cat web/styles/*.css
    for file in web/*/*.css; do
        [ "${file%/*}" = web/styles ] || cat "$file"
    done
}

styles | sed -e 's/^ *//' -e '/^\/\*.*\*\/$/d' -e '/^\/\*/,/\*\/$/d' \
    -e 's/\([:,;]\) /\1/g' -e 's/ *\([{}]\) */\1/g' -e 's/\([ :(,]\)0\./\1./g' |
    tr -d '\n' | sed 's/;}/}/g' >"$out/page.css"

order=$(imports | tsort)
echo "'use strict';" >"$out/joined.js"
for file in $order; do
    sed -e '/^import .*;$/d' -e '/^import /,/;$/d' -e 's/^export //' "$file"
done >>"$out/joined.js"
awk -f web/compact.awk "$out/joined.js" >"$out/page.js"

clashes=$(sed -n -E 's/^(async )?(function\*?|class|const|let) ([[:alnum:]_]+).*/\3/p' \
    "$out/joined.js" | sort | uniq -d)
if [ -n "$clashes" ]; then
    echo "$0: the scripts share one scope, and more than one declares: $clashes" >&2
    exit 1
fi
