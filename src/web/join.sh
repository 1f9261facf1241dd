#!/bin/sh
# Usage: join.sh DIRECTORY
# Joins the page's sources into DIRECTORY/page.css and DIRECTORY/page.js, without their comments
# and indentation. The scripts are modules to an editor or a linter, and one script to the browser.
set -eu
export LC_ALL=C

out=$(cd "$1" && pwd)
cd "$(dirname "$0")"

# Comments go if they have their lines to themselves, or are JSDoc casts.
compact() {
    sed -e 's/^ *//' -e 's|/\*\* @type {[^*]*} \*/ ||g' \
        -e '/^\/\*.*\*\/$/d' -e '/^\/\*/,/\*\/$/d' -e '/^\/\//d' -e '/^$/d' "$@"
}

# Lines of "IMPORTED IMPORTER", for tsort, which refuses a cycle.
imports() {
    for file in */*.js; do
        echo "$file $file"
        sed -n -e "s|.* from '\./\(.*\)';\$|${file%/*}/\1 $file|p" \
            -e "s|.* from '\.\./\(.*\)';\$|\1 $file|p" "$file"
    done
}

compact styles/*.css | sed -e 's/: /:/' -e 's/ {$/{/' | tr -d '\n' >"$out/page.css"

order=$(imports | tsort)
echo "'use strict';" >"$out/page.js"
for file in $order; do
    compact "$file" | sed -e '/^import .*;$/d' -e '/^import /,/;$/d' -e 's/^export //'
done >>"$out/page.js"

clashes=$(sed -n -E 's/^(export )?(async )?(function|class|const|let) ([[:alnum:]_]+).*/\4/p' \
    ./*/*.js | sort | uniq -d)
if [ -n "$clashes" ]; then
    echo "$0: the scripts share one scope, and more than one declares: $clashes" >&2
    exit 1
fi
