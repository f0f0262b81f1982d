# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

for i in {1..12}; do put "include/h$i.h" '#pragma once' "int v$i;"; done
sleep 0.05
findings() { exits 1 hdrcheck include --format json "$@" | jq .findings; }
findings --no-cache >wanted.json
test ! -e "$XDG_CACHE_HOME"

for i in 1 2 3; do findings >"concurrent$i.json" & done
wait
for i in 1 2 3; do cmp "concurrent$i.json" wanted.json; done
holds '.summary.parses == 0' include

find "$XDG_CACHE_HOME" -type f -size +0 -exec sed -i 's/v[0-9]/w0/' {} +
findings | cmp - wanted.json
find "$XDG_CACHE_HOME" -type f -exec truncate -s 20 {} +
holds '.summary.cached == 0' include

touch blocker
exits 1 hdrcheck include --format json --cache-dir blocker/cache 2>said.txt | jq .findings | cmp - wanted.json
test ! -s said.txt

# Only entries are removed to keep the bound.
put small/keep.txt 'not an entry'
HDRCHECK_CACHE_MB=0 findings --cache-dir small | cmp - wanted.json
test -z "$(find small -type f -regex '.*/[0-9a-f]*')"
test -f small/keep.txt
