# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put a/beta.h '#pragma once' '#ifndef LIB_I_KNOW' '#error "define LIB_I_KNOW"' '#endif' 'int beta(void);'
put a/cxx.h '#pragma once' '#if defined(__cplusplus) && !defined(__STDC_CONSTANT_MACROS) && !defined(UINT64_C)' \
  '#error missing __STDC_CONSTANT_MACROS' '#endif'
holds 'rules == [] and [.coverage.waived[].defines] == [["LIB_I_KNOW", "__STDC_CONSTANT_MACROS"]]' a
echo 'unknown gamma(void);' >>a/beta.h
holds 'rules == ["not-self-contained"] and .findings[0].location.line == 6' a

put version/a.h '#pragma once' '#if !defined(LIB_API_LEVEL) || LIB_API_LEVEL < 30' '#error "define LIB_API_LEVEL as 30 or later"' '#endif'
holds 'rules == [] and [.coverage.waived[].defines] == [["LIB_API_LEVEL=30"]]' version

# No user can define what only a compiler has.
put b/simd.h '#pragma once' '#ifndef __AVX512F__' '#error "needs __AVX512F__"' '#endif'
holds 'rules == ["not-self-contained"]' b

put c/i18n.h '#pragma once' '#define TR(s) translate(0, s)'
put c/i18n-lib.h '#pragma once' '#ifndef DOMAIN_NAME' '#error "define DOMAIN_NAME"' '#endif' '#define TR(s) translate(DOMAIN_NAME, s)'
holds 'rules == []' c
echo '#define ONLY_HERE 1' >>c/i18n.h
holds 'rules == ["macro-redefinition"]' c

# An include would get these past their #error.
put limit/a.h '#pragma once' '#if CHAR_BIT != 8' '#error "needs 8-bit bytes"' '#endif'
put limit/all.h '#pragma once' '#include <limits.h>' '#include "a.h"'
holds 'rules == ["not-self-contained"] and (.findings[0].help | test("<limits.h>"))' limit
put sibling/a.h '#pragma once' '#if LIB_BITS == 64' 'typedef long word;' '#else' '#error "word size"' '#endif'
put sibling/sizes.h '#pragma once' '#define LIB_BITS 64'
hdrcheck sibling --fix
grep -F 'sizes.h' sibling/a.h

put width/a.h '#pragma once' '#ifndef LIB_WIDTH' '#error "define LIB_WIDTH"' '#elif LIB_WIDTH != 8 && LIB_WIDTH != 16' '#error "8 or 16"' '#endif'
holds 'rules == [] and (.coverage.waived[0].defines[0] | test("^LIB_WIDTH=(8|16)$"))' width

put preview/a.h '#pragma once' '#if !LIB_PREVIEW' '#error Set LIB_PREVIEW to include a.h' '#endif'
holds 'rules == [] and [.coverage.waived[].defines] == [["LIB_PREVIEW"]]' preview

# An #error that checks something asks for nothing, whether or not it names the macro.
put check/stale.h '#pragma once' '#if LIB_MAJOR != 2' '#error "LIB_MAJOR must be 2"' '#endif'
put check/library.h '#pragma once' '#if !defined(ZLIB_VERNUM) || ZLIB_VERNUM < 0x1230' '#error "zlib is too old"' '#endif'
put check/posix.h '#pragma once' '#ifndef O_CLOEXEC' '#error "O_CLOEXEC is required"' '#endif'
holds '[.findings[].location.file] == ["check/library.h", "check/posix.h", "check/stale.h"]' check
