# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# A keyword that some header defines for old compilers is not what is missing.
put keyword/compat.h '#pragma once' '#ifdef _MSC_VER' '#define inline __inline' '#endif'
put keyword/a.h '#pragma once' 'static inline size_t a(void) { return 0; }'
holds '[.findings[].help | contains("<stddef.h>")] == [true]' keyword

put argument/a.hpp '#pragma once' 'template <class T> struct view {};' 'view<const uint8_t> a();'
holds '[.findings[].help | test("<c?stdint")] == [true]' argument

# C takes the unknown type of a pointer to a function for the name of a function.
for line in 'typedef uint32_t (*next)(int);' 'struct source { uint32_t (*next)(void); };' 'void use(uint32_t (*next)(void));'; do
  put pointer/a.h '#pragma once' "$line"
  put pointer/.hdrcheck.yaml 'headers: [{match: a.h, language: c}]'
  holds '[.findings[].help | contains("<stdint.h>")] == [true]' pointer --config pointer/.hdrcheck.yaml
done
for line in 'void use(*next);' 'struct source { *next; };'; do
  put pointer/a.h '#pragma once' "$line"
  holds '[.findings[].message | test("unknown type name .(use)?.$")] == [false]' pointer --config pointer/.hdrcheck.yaml
done

# A header that the build has not generated is one finding, and a further includer is a new one.
for name in a b c; do put "include/lib/$name.h" '#pragma once' '#include <lib/config.h>'; done
put include/lib/d.h '#pragma once' '#include <lib/other.h>'
holds '[.findings[].affected | length] == [3, 1]' include
hdrcheck include --write-baseline known.jsonl
hdrcheck include --baseline known.jsonl
put include/lib/e.h '#pragma once' '#include <lib/config.h>'
exits 1 hdrcheck include --baseline known.jsonl

put moved/a.h '#pragma once' '#include "public/types.h"'
put moved/types.h '#pragma once'
holds '[.findings[].help | contains("write #include \"types.h\"")] == [true]' moved

# If most headers lack it, a gate that accepted it would check next to nothing.
put include/lib/f.h '#pragma once' '#include <lib/config.h>'
rm known.jsonl
exits 1 hdrcheck include --write-baseline known.jsonl | grep 'not written to the baseline'
exits 1 hdrcheck include --baseline known.jsonl
