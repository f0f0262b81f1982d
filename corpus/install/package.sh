# shellcheck shell=bash
# REQUIRES: slow, !sanitizers
# RUN: %bash
set -euxo pipefail

# The files as they are now, through a git URL; then only the package is kept.
git init -q origin
git -C "$ROOT" ls-files -z --cached --others --exclude-standard | (cd "$ROOT" && tar -c --null --ignore-failed-read -T -) | tar -x -C origin
git -C origin add -A
git -C origin commit -qm snapshot
git clone -q "file://$PWD/origin" clone
cmake -S clone -B build -DCMAKE_BUILD_TYPE=Debug
cmake --build build -j2
cmake --install build --prefix installed
(cd build && cpack -B ../package)
dpkg-deb -f package/*.deb Depends | grep 'libclang1-.*libglib'
dpkg-deb -x package/*.deb root
rm -rf build clone origin

for prefix in "$PWD/installed" "$PWD/root/usr"; do
  exits 1 "$prefix/bin/hdrcheck" "$prefix/share/doc/hdrcheck/docs/example/include" --format text --format html=report.html >out.txt
  grep -F '[redefinition]' out.txt
  grep -F 'changed\-since' "$prefix/share/man/man1/hdrcheck.1"
done
# shellcheck disable=SC1091 # It is made by the build.
. root/usr/share/bash-completion/completions/hdrcheck
COMP_WORDS=(hdrcheck --explain layo) COMP_CWORD=2
_hdrcheck
test "${COMPREPLY[*]}" = layout-drift

cp -r "$ROOT/corpus/install/Inputs/sample" .
cmake -S sample -B sample/build "-DCMAKE_PREFIX_PATH=$PWD/root/usr"
ctest --test-dir sample/build --output-on-failure | grep '0 tests failed out of 2'
echo 'int strong;' >>sample/include/shapes/shape.h
exits 8 ctest --test-dir sample/build --output-on-failure >out.txt
grep -F '[multiple-definition]' out.txt

# A header that is left out of the header set would not be installed.
put 'sample/third party/inner.h' '#pragma once'
echo '#include "inner.h"' >>'sample/third party/units.h'
exits 8 ctest --test-dir sample/build -R units --output-on-failure >out.txt
grep -F '[not-installed]' out.txt
