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
is_part 'only their includers declare' list/errors.h
put nested/kinds.h '#ifndef KIND' '#define KIND(name)' '#endif' 'KIND(red)' '#ifdef _KINDS_AGAIN' '#undef _KINDS_AGAIN' '#include "kinds.h"' '#endif'
put nested/lib.h '#pragma once' 'enum kind {' '#define KIND(name) name,' '#include "kinds.h"' '#undef KIND' '};'
is_part 'inside a namespace or a type' nested/kinds.h

put bracket/begin.h '#ifdef __cplusplus' 'extern "C" {' '#endif' '#pragma pack(push, 4)'
put bracket/end.h '#pragma pack(pop)' '#ifdef __cplusplus' '}' '#endif'
put bracket/lib.h '#pragma once' '#include "begin.h"' 'struct a { char c; long l; };' '#include "end.h"'
holds 'rules == [] and .coverage.private == ["bracket/begin.h", "bracket/end.h"]' bracket

put paired/macros.h '#pragma once' '#define LIB_PUSH _Pragma("GCC diagnostic push")' '#define LIB_POP _Pragma("GCC diagnostic pop")'
put paired/start.h '#include "macros.h"' 'LIB_PUSH'
put paired/end.h '#include "macros.h"' 'LIB_POP'
for name in a b; do put "paired/$name.h" '#pragma once' '#include "macros.h"' '#include "start.h"' "int $name(void);" '#include "end.h"'; done
holds 'rules == [] and .coverage.private == ["paired/end.h", "paired/start.h"]' paired

put undo/scope.h '#pragma once' '#define LIB_TYPE int'
put undo/unscope.h '#pragma once' '#undef LIB_TYPE'
put undo/a.h '#pragma once' '#include "scope.h"' 'LIB_TYPE a(void);'
put undo/all.h '#pragma once' '#include "a.h"' '#include "unscope.h"'
holds 'rules == [] and .coverage.private == ["undo/unscope.h"]' undo

lacks() { holds "[.findings[] | [.rule, .location.file]] == [[\"not-self-contained\", \"$1\"]]" "${1%/*}"; }

# What the umbrella happens to declare under the same name is no excuse.
put namesake/poly.hpp '#pragma once' 'namespace geo { std::vector<int> corners(); }'
put namesake/all.hpp '#pragma once' '#include <vector>' '#include "poly.hpp"' 'namespace geo { struct vector {}; }'
lacks namesake/poly.hpp

# The include may be any that the includer has read: an outside one, one that a part brings, or one
# that lacks an include itself.
put outside/mount.h '#pragma once' 'int mount_point(struct mntent entry, setmntent_t how);' 'enum { LIMIT = sizeof(struct mntent) };'
put outside/all.h '#pragma once' '#include <mntent.h>' '#include "how.h"' '#include "mount.h"'
put outside/how.h '#pragma once' 'typedef int setmntent_t;'
lacks outside/mount.h
put brought/all.h '#pragma once' '#define LIB_API' '#include "part.h"' '#include "user.h"'
put brought/part.h '#pragma once' '#include <glob.h>' 'LIB_API int part(void);'
put brought/user.h '#pragma once' 'glob_t user(void);'
lacks brought/user.h
put chain/all.h '#pragma once' '#include <glob.h>' '#include "a.h"' '#include "b.h"'
put chain/a.h '#pragma once' '#if GLOB_ERR' '#define LIB_WIDE 1' '#else' '#error' '#endif'
put chain/b.h '#pragma once' '#if !LIB_WIDE' '#error' '#endif'
holds '[.findings[].location.file] == ["chain/a.h", "chain/b.h"]' chain

# A header that needs a part is a part too.
put pieces/all.h '#pragma once' 'typedef int id;' '#include "a.h"' '#include "b.h"'
put pieces/a.h '#pragma once' 'typedef id first;'
put pieces/b.h '#pragma once' 'first second(void);'
holds 'rules == [] and .coverage.private == ["pieces/a.h", "pieces/b.h"]' pieces

# The includer may take it only under macros, and then an error of its own still shows.
put optional/all.h '#pragma once' 'typedef int id;' '#if defined(LIB_A) && LIB_LEVEL == 2' '#ifdef LIB_B' '#include "a.h"' '#endif' '#endif'
put optional/a.h '#pragma once' 'id a(void);'
holds 'rules == [] and any(.coverage.waived[]; (.reason | test("only their includers")) and .files == ["optional/a.h"])' optional
put optional/a.h '#pragma once' 'int a(void) int b(void);'
lacks optional/a.h

# Headers that include each other are no parts of each other.
put cycle/a.h '#pragma once' '#include "b.h"' 'typedef int a;' 'b from_b(void);'
put cycle/b.h '#pragma once' '#include "a.h"' 'typedef int b;'
holds 'rules == ["not-self-contained"] and .coverage.private == []' cycle

# Nor is it where a third header includes the cycle from its sound side.
put cycle/all.h '#pragma once' '#include "b.h"'
put cycle/b.h '#pragma once' 'typedef int b;' '#include "a.h"' 'a from_a(void);'
put cycle/a.h '#pragma once' '#include "b.h"' 'typedef int a;'
holds 'rules == ["not-self-contained"] and .coverage.private == []' cycle

# One that nothing includes is no part, unless all that it holds is what an includer's macros make of it.
put orphan/plain.h '#pragma once' 'int plain(void);'
put orphan/errors.h 'ERROR(full, 1)' 'ERROR(empty, 2)'
holds 'rules == [] and any(.coverage.waived[]; .files == ["orphan/errors.h"] and (.reason | test("only call macros")))' orphan
put orphan/errors.h 'ERROR(full, 1)' 'int last_error(void);'
lacks orphan/errors.h
echo '#define LIB_ERROR(name, code) extern int name;' >>orphan/plain.h
put orphan/errors.h 'LIB_ERROR(full, 1)' 'LIB_ERROR(empty, 2)'
lacks orphan/errors.h

# What a macro stands for tells whether it opens a namespace, and its name does not.
put scoped/all.hpp '#pragma once' '#define ENTER namespace lib {' '#define LEAVE }' \
  '#include <cstddef>' 'ENTER' '#include "sizes.h"' 'LEAVE'
put scoped/sizes.h 'using length = std::size_t;'
holds 'rules == [] and .coverage.private == ["scoped/sizes.h"]' scoped
put scoped/all.hpp '#pragma once' '#define BEGIN_NAMESPACE' '#include <cstddef>' 'BEGIN_NAMESPACE' '#include "sizes.h"'
holds 'any(.findings[]; .rule == "not-self-contained" and .location.file == "scoped/sizes.h")' scoped

# A header that reads the includer again is no mend, also where the includer reads the part only
# under another compiler.
put circle/net.h '#pragma once' 'typedef int net_code;' '#include "multi.h"' '#if __GNUC__ > 50' '#include "checks.h"' '#endif'
put circle/multi.h '#pragma once' '#include "net.h"'
put circle/checks.h '#pragma once' 'net_code net_check(void);'
holds 'rules == [] and any(.coverage.waived[]; .files == ["circle/checks.h"] and (.reason | test("only their includers")))' circle
