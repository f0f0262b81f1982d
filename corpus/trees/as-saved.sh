# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

make_tree() {
  rm -rf "$1"
  put "$1/include/lib/a.h" '#ifndef A_H' '#define A_H' '/* comment */' 'struct twin { int x; };' 'int strong;' '#endif'
  put "$1/include/lib/b.h" '#pragma once' 'struct twin { int x; };' '// hdrcheck: ignore[multiple-definition]' 'int excused;'
  put "$1/include/lib/c.h" 'int first; uint8_t f(void);' '#pragma once' "#if defined(OTHER) && \\" '  1' 'broken' '#endif'
}
findings() {
  (cd "$1" && exits 1 hdrcheck "${@:2}" include --format json) |
    jq -c '[.findings[] | [.rule, (.location | .file, .line, .column), .fingerprint]]'
}
same() { test "$(findings "${1:-tree}")" = "$wanted"; }
make_tree tree
wanted=$(findings tree)
test "$(jq length <<<"$wanted")" = 5

for edit in 's/$/\r/' '1s/^/\xef\xbb\xbf/' 's/comment/caf\xe9/'; do
  make_tree tree
  LC_ALL=C sed -i "$edit" tree/include/lib/*
  same
done
make_tree tree
truncate -s -1 tree/include/lib/*
same

make_tree 'my tree é'
same 'my tree é'
LC_ALL=C same 'my tree é'
LC_ALL=tr_TR.ISO-8859-9 LANGUAGE=de same 'my tree é'

make_tree tree
: >tree/include/lib/empty.h
ln -s a.h tree/include/lib/link.h
ln -s lib tree/include/again
ln -s .. tree/include/lib/loop
put tree/include/.hidden/broken.h 'not C'
put tree/include/out/CMakeCache.txt ''
put tree/include/out/broken.h 'not C'
mkdir tree/include/vendored
cp tree/include/lib/{a,b}.h tree/include/vendored
same
test "$(findings tree include/lib include/lib/../lib/a.h)" = "$wanted"
ln -s tree linked
same linked
chmod -R a-w tree
same
chmod -R u+w tree

make_tree tree
test "$(CPATH='' C_INCLUDE_PATH=$PWD/tree/include CPLUS_INCLUDE_PATH=$PWD/tree/include findings tree)" = "$wanted"

mv tree/include/lib/a.h tree/include/lib/a.H
test "$(findings tree | jq -c 'map(.[0])')" = "$(jq -c 'map(.[0])' <<<"$wanted")"
