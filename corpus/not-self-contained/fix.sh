# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/lib/types.h '#pragma once' 'typedef int handle;' '#define LIB_API extern'
put include/lib/other.h '#pragma once' '#include "types.h"'
printf '%s\r\n' '/* Licence */' '#ifndef A_H' '#define A_H' 'LIB_API handle open_it(FILE *from, uint32_t flags);' \
  'int twice(int x) { return 2 * x; }' '#endif' >include/lib/a.h
holds '.findings[0].message | test("LIB_API")' include
cp -r include patched
exits 1 hdrcheck patched --diff >fix.patch
patch --binary -p1 <fix.patch
hdrcheck include --fix
diff -r include patched
holds 'rules == []' include
test "$(grep -c $'\r$' include/lib/a.h)" = "$(wc -l <include/lib/a.h)"
grep -F '#include "types.h"' include/lib/a.h
grep -F 'static inline int twice' include/lib/a.h

# No edit is made that brings a new fault, here to an includer.
put clash/a.h '#pragma once' 'FILE *log_file(void);'
put clash/b.h '#pragma once' 'typedef struct own FILE;' '#include "a.h"'
put clash/c.h '#pragma once' 'int thrice(int);' 'int thrice(int x) { return 3 * x; }'
put clash.yaml 'headers: [{match: a.h, role: public}]'
cp -r clash before
exits 1 hdrcheck clash --config clash.yaml --fix
diff -r clash before

# A new name in a folded finding fails a gate that has accepted the others.
put folded/a.h '#pragma once' 'uint32_t first(void);' 'int strong;'
hdrcheck folded --write-baseline base.jsonl
hdrcheck folded --baseline base.jsonl
for line in 'FILE *second(void);' 'int stronger;'; do
  put folded/a.h '#pragma once' 'uint32_t first(void);' 'int strong;' "$line"
  holds '[.findings[].location.line] == [4]' folded --baseline base.jsonl
done

# An include goes after the macros that it depends on, outside any packing, and into its use's branch.
put placed/a.h '#pragma once' '#ifndef _GNU_SOURCE' '#define _GNU_SOURCE' '#endif' '#pragma pack(push, 1)' '#include <stddef.h>' \
  'struct s { struct tm t; };' '#pragma pack(pop)' '#ifdef __linux__' 'socklen_t f(void);' '#endif' '#ifdef LIB_LOG' 'FILE *g(void);' '#endif'
hdrcheck placed --fix --feature LIB_LOG
test "$(grep -B2 -e time.h placed/a.h | head -n 1)" = '#endif'
test "$(grep -B1 -e socket.h placed/a.h | head -n 1)" = '#ifdef __linux__'
test "$(grep -B1 -e stdio.h placed/a.h | head -n 1)" = '#ifdef LIB_LOG'

# A function stays as it is where someone needs its one copy.
put shared/a.h '#pragma once' 'int declared(void) { return 1; }'
put shared/b.h '#pragma once' 'int declared(void);'
put shared/c.h '#pragma once' 'int next(void) { static int n; return n++; }'
put shared/d.h '#pragma once' '__attribute__((visibility("default"))) int exported(void) { return 1; }'
exits 1 hdrcheck shared --diff >none.patch
test ! -s none.patch

# So does a new name that the same include would supply.
put folded/a.h '#pragma once' 'uint32_t first(void);' 'int strong;' 'uint16_t second(void);'
holds '[.findings[].location.line] == [4]' folded --baseline base.jsonl
jq -c 'del(.lacks)' base.jsonl >without-names.jsonl
holds 'rules == []' folded --baseline without-names.jsonl

# C takes the unknown type of an unnamed parameter for its name.
put unnamed/a.h '#pragma once' 'int a(size_t);' 'int b(int, bool);'
holds 'rules == ["not-self-contained"] and (.findings[0].help | test("<stddef.h>, <stdbool.h>"))' unnamed
hdrcheck unnamed --fix
holds 'rules == [] and .coverage.languages == {c: 1}' unnamed

# An include for Unix stays out of the way of Windows, and none breaks a discovered macro.
put portable/a.h '#pragma once' '#ifdef _WIN32' '#include <winsock2.h>' '#else' '#include <unistd.h>' '#endif' \
  'struct a { struct sockaddr_in at; };'
hdrcheck portable --fix
test "$(sed -n 6p portable/a.h)" = '#include <netinet/in.h>'
put own/a.h '#pragma once' '#ifdef LIB_OWN' 'typedef unsigned long uint32_t;' '#endif' 'int a(uint32_t b);'
exits 1 hdrcheck own --fix
exits 1 grep include own/a.h

# Only the functions that can be inline are made so.
put some/a.hpp '#pragma once' '#include <new>' 'int one() { return 1; }' 'int count = 0;' 'extern "C" int entry() { return 1; }' \
  'void operator delete(void *) noexcept {}'
exits 1 hdrcheck some --fix
test "$(grep inline some/a.hpp)" = 'inline int one() { return 1; }'
