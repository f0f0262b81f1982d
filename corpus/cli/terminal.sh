# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/a.h '#pragma once' 'int count;'
on_terminal() { TERM=xterm script -qc "$1" /dev/null </dev/null; }
on_terminal 'hdrcheck include --no-cache' >shown.txt
grep -F $'\033[1;31merror:' shown.txt
grep -E 'step 1 of 5, each file alone: [0-9]+ of [0-9]+ parses' shown.txt
on_terminal 'NO_COLOR=1 hdrcheck include 2>/dev/null' >plain.txt
exits 1 hdrcheck include --no-cache >>plain.txt 2>&1
test "$(grep -c 'error:' plain.txt)" = 2
exits 1 grep -e $'\033' -e 'step 1' plain.txt
