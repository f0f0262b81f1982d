# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

check=$ROOT/scripts/check-includes.py
put checker/base/a.h ''
put checker/run/b.h '#include "checker/base/a.h"'
put checker/run/c.h '#include "checker/run/b.h"'
"$check"
put checker/run/b.c '#include "checker/run/c.h"'
put checker/base/a.c '#include "checker/run/b.h"' '#include <clang-c/Index.h>'
exits 1 "$check" 2>said.txt
grep 'a.c: includes checker/run/b.h' said.txt
grep 'a.c: only checker/clang' said.txt
grep 'a circle' said.txt
