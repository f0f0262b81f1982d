# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

is_part() { holds "rules == [] and any(.coverage.waived[]; (.reason | test(\"$1\")) and .files == [\"$2\"])" "${2%/*}"; }

put umbrella/all.h '#pragma once' 'typedef int handle;' '#include "easy.h"'
put umbrella/easy.h '#pragma once' 'handle easy_open(void);'
is_part 'only their includers declare' umbrella/easy.h
# A part is still checked, and the configuration can overrule the guess.
put public.yaml 'headers: [{match: easy.h, role: public}]'
holds 'rules == ["not-self-contained"]' umbrella --config public.yaml
echo 'int strong;' >>umbrella/easy.h
holds 'rules == ["multiple-definition"]' umbrella

# What an include would mend is a fault, umbrella or not.
put mendable/all.h '#pragma once' '#include "types.h"' '#include "easy.h"'
put mendable/types.h '#pragma once' 'typedef int handle;'
put mendable/easy.h '#pragma once' 'handle easy_open(void);'
holds 'rules == ["not-self-contained"]' mendable
holds 'rules == [] and .coverage.private == ["mendable/easy.h"]' mendable --internal easy.h
echo 'int strong;' >>mendable/easy.h
holds 'rules == ["multiple-definition"]' mendable --internal easy.h

put bodies/common.hpp '#pragma once' '#ifdef LIB_COMPILED' '#define LIB_INLINE' '#else' '#define LIB_INLINE inline' '#endif'
put bodies/log.hpp '#pragma once' '#include "common.hpp"' 'void flush();' '#ifndef LIB_COMPILED' '#include "log-inl.hpp"' '#endif'
put bodies/log-inl.hpp '#pragma once' '#include "log.hpp"' 'LIB_INLINE void flush() {}'
is_part 'bodies for a header-only build' bodies/log-inl.hpp

put list/errors.h 'ERROR(full, 1)' 'ERROR(empty, 2)'
put list/lib.h '#pragma once' '#define ERROR(name, code) extern int lib_##name;' '#include "errors.h"' '#undef ERROR'
is_part 'lists for a macro' list/errors.h
put nested/kinds.h '#ifndef KIND' '#define KIND(name)' '#endif' 'KIND(red)' '#ifdef _KINDS_AGAIN' '#undef _KINDS_AGAIN' '#include "kinds.h"' '#endif'
put nested/lib.h '#pragma once' 'enum kind {' '#define KIND(name) name,' '#include "kinds.h"' '#undef KIND' '};'
is_part 'inside a namespace or a type' nested/kinds.h

put bracket/begin.h '#ifdef __cplusplus' 'extern "C" {' '#endif' '#pragma pack(push, 4)'
put bracket/end.h '#pragma pack(pop)' '#ifdef __cplusplus' '}' '#endif'
put bracket/lib.h '#pragma once' '#include "begin.h"' 'struct a { char c; long l; };' '#include "end.h"'
holds 'rules == [] and .coverage.private == ["bracket/begin.h", "bracket/end.h"]' bracket

put paired/macros.h '#pragma once' '#define LIB_PUSH _Pragma("GCC diagnostic push")' '#define LIB_POP _Pragma("GCC diagnostic pop")'
put paired/start.h 'LIB_PUSH'
put paired/end.h 'LIB_POP'
for name in a b; do put "paired/$name.h" '#pragma once' '#include "macros.h"' '#include "start.h"' "int $name(void);" '#include "end.h"'; done
holds 'rules == [] and .coverage.private == ["paired/end.h", "paired/start.h"]' paired

put undo/scope.h '#pragma once' '#define LIB_TYPE int'
put undo/unscope.h '#pragma once' '#undef LIB_TYPE'
put undo/a.h '#pragma once' '#include "scope.h"' 'LIB_TYPE a(void);'
put undo/all.h '#pragma once' '#include "a.h"' '#include "unscope.h"'
holds 'rules == [] and .coverage.private == ["undo/unscope.h"]' undo

put cut/all.h '#pragma once' '#include <stddef.h>' '#include "a.h"' '#include "b.h"' '#include "c.h"'
for name in a b c; do put "cut/$name.h" "struct $name { size_t size; };"; done
holds 'rules == [] and any(.coverage.waived[]; .files == ["cut/a.h", "cut/b.h", "cut/c.h"])' cut
put cut/c.h '#pragma once' 'struct c { size_t size; };'
holds '[.findings[] | select(.rule == "not-self-contained")] | length == 3' cut
