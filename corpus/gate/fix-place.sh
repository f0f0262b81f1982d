# shellcheck shell=bash
# RUN: %bash
# Where --fix puts an include. Each file is given as it must be afterwards, with + before each new line.
set -euo pipefail

wants() {
  put "after/$1" "${@:2}"
  mkdir -p "$(dirname "include/$1")"
  grep -v '^+' "after/$1" >"include/$1"
  sed -i 's/^+//' "after/$1"
}

# Below the licence, and above the comment of a declaration.
wants below_guard.h '#pragma once' '/* Licence */' '+' '+#include <stdint.h>' '' '/* About a. */' 'uint32_t a(void);'
wants two_comments.h '/* mode: c */' '' '// Licence' '// goes on' '+' '+#include <stdint.h>' '' 'uint32_t b(void);'
wants documented.h '#pragma once' '+' '+#include <stdint.h>' '' '/* About c. */' 'uint32_t c(void);'
wants group.h '/* Licence */' '#pragma once' '+' '+#include <stdint.h>' '' '/** @defgroup G' ' * @{ */' '' 'uint32_t p(void);' '/** @} */'

# Outside extern "C", also where a macro or a header opens it.
wants block.h '#pragma once' '+' '+#include <stdint.h>' '+' '#ifdef __cplusplus' 'extern "C" {' '#endif' '#include <stddef.h>' \
  'uint32_t d(size_t n);' '#ifdef __cplusplus' '}' '#endif'
wants decls.h '#pragma once' '#ifdef __cplusplus' '#define LIB_OPEN extern "C" {' '#define LIB_SHUT }' '#else' '#define LIB_OPEN' \
  '#define LIB_SHUT' '#endif'
wants by_macro.h '#pragma once' '#include "decls.h"' '+#ifndef _WIN32' '+#include <stdio.h>' '+#endif' 'LIB_OPEN' '#ifdef _WIN32' 'void e(void);' \
  '#else' 'FILE *e(void);' '#endif' 'LIB_SHUT'

# Below what configures it.
wants id.h '#pragma once' '#ifdef LIB_WIDE' 'typedef long lib_id;' '#else' 'typedef int lib_id;' '#endif'
wants index.h '#pragma once' '#include <stddef.h>' '#define LIB_WIDE 1' '+' '+#include "id.h"' '+' '#define LIB_COUNT 2' 'lib_id f(void);'
wants source.h '#pragma once' '#define _GNU_SOURCE' '+' '+#include <stdio.h>' '+' '#define _LIB_PRIVATE 1' 'FILE *g(void);'

# Beside the other standard includes, unless every branch has some.
wants ring.h '#pragma once' '#ifdef __KERNEL__' '#  include <linux/types.h>' '#else' '#  include <stddef.h>' '+#  include <stdint.h>' '#endif' \
  'uint32_t h(size_t n);'
wants both.h '#pragma once' '#ifdef __cplusplus' '#include <cstddef>' '#else' '#include <stddef.h>' '#endif' '+' '+#include <stdio.h>' '+' \
  'FILE *i(size_t n);'

# In the branch that needs it, unless a later line needs it too.
wants branch.h '#pragma once' '#ifdef __linux__' '+#include <stdio.h>' 'FILE *j(void);' '#endif'
wants beyond.h '#pragma once' '+' '+#include <stdio.h>' '+' '#ifdef __linux__' 'FILE *k(void);' '#endif' 'FILE *l(void);'

wants twice.h '#pragma once' '#ifndef __ASSEMBLER__' '+#include <stdint.h>' 'uint32_t q(void);' '#endif' '#define LIB_SIZE 3' \
  '#ifndef __ASSEMBLER__' 'uint32_t r(void);' '#endif'

# Line ends and the byte-order mark stay, and so does a missing last line end.
saved() {
  printf '%b' "$2$4" >"include/$1"
  printf '%b' "$2$3$4" >"after/$1"
}
saved crlf.h '/* mode */\r\n\r\n/* Licence */\r\n' '\r\n#include <stdint.h>\r\n' '\r\nuint32_t m(void);'
saved mark.h '\xef\xbb\xbf' '#include <stdint.h>\n\n' 'uint32_t n(void);\n'
saved mixed.h '/* a */\r\n#pragma once\n#include <stddef.h>\n' '#include <stdint.h>\n' 'uint32_t o(void);\n'

mkdir patched
cp -r include patched
exits 1 hdrcheck include --diff >fix.patch
(cd patched && patch --binary -p1 <../fix.patch)
hdrcheck include --fix
diff -ru after include
diff -ru after patched/include
