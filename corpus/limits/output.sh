# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/a.h '#pragma once'
for i in {1..900}; do echo "int strong$i;"; done >>include/a.h
exits 2 hdrcheck include >/dev/full 2>said.txt
grep 'cannot write to standard output: No space left' said.txt
refuses 'cannot write /dev/full: No space left' include --format json=/dev/full
refuses 'cannot write absent/report.json' include --format json=absent/report.json

# A write that fails half-way leaves the old file.
mkdir out
echo old >out/report.json
(ulimit -f 4 && refuses 'cannot write out/report.json' include --no-cache --format json=out/report.json)
test "$(ls -A out; cat out/report.json)" = $'report.json\nold'

exits 2 hdrcheck include --format json --format json=out/report.json 2>said.txt | head -c 1
test ! -s said.txt
jq -e '(.findings[0].related | length) == 899' out/report.json
