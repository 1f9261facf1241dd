#!/bin/sh
# Checks, from its symbols, that libminesweeper.a is pure and keeps to its own names.
set -eu

symbols=$(nm --format=sysv --print-file-name "$1" | tr -d ' ')
public=$(grep -rhoE '\bms_\w+' include | sort -u | paste -sd' ')

# Memory, strings, sorting, arithmetic, formatting into memory, and what the compiler adds.
pure='(m|c|re|aligned_)alloc|free|qsort|bsearch|l?l?abs|(mem|str)n?(cpy|move|set|cmp|chr|len)'
pure="$pure|str(rchr|str|pbrk|c?spn)|v?snprintf|to(lower|upper)|__ctype_.*|__assert_fail"
pure="$pure|(exp|log|pow|sqrt|ceil|floor|l?l?round|fabs|fmin|fmax|frexp|ldexp|scalbn|lgamma_r)2?[fl]?"
pure="$pure|__(mem|str|v?snprintf).*_chk|__stack_chk_.*|__[a-z]+[dt]i[23]|_GLOBAL_OFFSET_TABLE_"

printf '%s\n' "$symbols" | awk -F'|' -v pure="^($pure)\$" -v public=" $public " '
    function fault(problem) { print $1 ": " problem; failed = 1 }
    NF < 7 { next }
    { name = $1; sub(/.*:/, "", name); ours = name ~ /^msi?_/; seen = 1 }
    $3 == "U" { if (!ours && name !~ pure) fault("the library does no I/O and reads no clock"); next }
    $3 ~ /[A-Z]/ && !index(public, " " name " ") && name !~ /^msi_/ {
        fault("a global is an ms_ name from include/, or else starts with msi_")
    }
    $7 ~ /^(\.t?(data|bss)|\*COM\*)/ && $7 !~ /^\.data\.rel\.ro/ { fault("a mutable global") }
    END { exit failed || !seen }
'
