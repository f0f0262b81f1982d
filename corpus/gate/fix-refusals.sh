# shellcheck shell=bash
# RUN: %bash
# --fix makes no edit that could break a build, and says why.
set -euxo pipefail

# refuses REASON FOLDER ARGUMENT...
refuses() {
  cp -a "$2" before
  holds "any(.findings[]; .not_fixed // \"\" | test(\"$1\"))" --fix "${@:3}"
  diff -r before "$2"
  rm -r before
}

put roots/include/a.h '#pragma once' 'lib_id a(void);'
put roots/src/id.h '#pragma once' 'typedef int lib_id;'
refuses 'include root' roots roots/include roots/src
refuses 'include root' roots roots

put part/a.h '#pragma once' 'lib_id a(void);'
put part/id.h '#pragma once' 'typedef int lib_id;'
put part/b.h '#pragma once' '#include "id.h"'
hdrcheck part --internal id.h --diff >part.patch || test $? = 1
exits 1 grep -F '+#include "id.h"' part.patch
hdrcheck part --exclude id.h --diff >part.patch || test $? = 1
exits 1 grep -F '+#include "id.h"' part.patch

put circle/a.h '#pragma once' 'lib_id a(void);'
put circle/all.h '#pragma once' 'typedef int lib_id;' '#include "a.h"'
put circle.yaml 'headers: [{match: a.h, role: public}]'
refuses 'includes this file itself' circle circle --config circle.yaml

put unknown/a.h '#pragma once' 'lib_id a(void);'
refuses 'no header was found' unknown unknown
exits 1 hdrcheck unknown --diff 2>said.txt
grep -F 'unknown/a.h:2: not fixed: no header was found' said.txt

put setting/id.h '#pragma once' '#ifdef LIB_WIDE' 'typedef long lib_id;' '#else' 'typedef int lib_id;' '#endif'
put setting/a.hpp '#pragma once' 'extern "C" {' '#define LIB_WIDE' 'lib_id a(void);' '}'
refuses 'line 3 configures it' setting setting

# Users of either header could include a.h after it.
put choice/a.h '#pragma once' 'lib_id a(void);'
put choice/narrow.h '#pragma once' 'typedef int lib_id;'
put choice/wide.h '#pragma once' 'typedef long lib_id;'
refuses 'wide.h followed by a.h' choice choice

put source/include/area.h '#pragma once' 'int area(void) { return 0; }'
put source/src/area.c '#include <area.h>'
put source/src/main.c 'int main(void) { extern int area(void); return area(); }'
refuses 'main.c:1 may declare' source source/include source/src
put source/src/main.c '#include <area.h>' 'int main(void) { return area(); }'
hdrcheck source/include source/src --fix
grep -F 'static inline int area' source/include/area.h

put branch/area.h '#pragma once' '#ifdef _WIN32' 'int area(void);' '#endif' 'int area(void) { return 0; }'
refuses 'area.h:3 may declare' branch branch

put state/a.h '#pragma once' '#define LIB_COUNTER static int count' 'int next_id(void) { LIB_COUNTER; return ++count; }'
refuses 'its static variables' state state

put outer/a.h '#pragma once' 'extern int one(void) { return 1; }' 'int two(void) { return 2; }'
holds '[.findings[].not_fixed | test("marked extern")] == [true]' outer --fix
grep -F 'static inline int two' outer/a.h

put accepted/a.h '#pragma once' 'int one(void) { return 1; }'
hdrcheck accepted --write-baseline base.jsonl
echo 'int two(void) { return 2; }' >>accepted/a.h
refuses 'the baseline accepts' accepted accepted --baseline base.jsonl

# An edit that breaks an includer does not keep its neighbours from being made.
put some/bad.h '#pragma once' 'FILE *bad(void);'
put some/good.h '#pragma once' 'uint32_t good(void);'
put some/all.c 'typedef struct own FILE;' '#include "bad.h"' '#include "good.h"'
holds '[.findings[].not_fixed | test("new error")] == [true]' some --fix
grep -F stdint.h some/good.h

# A copy gets an include that is found from where it is.
for version in v1 v2; do
  put "copies/$version/api.h" '#pragma once' '#include "base.h"' 'lib_id first(void);'
  put "copies/$version/base.h" '#pragma once' "int $version(void);"
done
put copies/v1/id.h '#pragma once' 'typedef int lib_id;'
hdrcheck copies --fix
clang -fsyntax-only copies/v1/api.h copies/v2/api.h
