# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# C++ would accept this C header, whatever lies beside it.
put c/flag.h '#pragma once' 'struct flag { int set; };' 'void raise_flag(flag *f);'
put c/plain.h '#pragma once' 'int plain(void);'
put c/flag.c '#include "flag.h"'
put c/other.hpp '#pragma once' 'class other {};'
holds 'rules == ["not-self-contained"] and .findings[0].location.file == "c/flag.h"' c

# A real wrapper is C++.
put wrapped/plain.h '#pragma once' 'int plain(void);'
put wrapped/wrapper.h '#pragma once' '#include "plain.h"' 'namespace lib { inline int call() { return plain(); } }'
holds 'rules == []' wrapped
# It does not excuse a header that offers itself to C. One that shows no users in C is read as C++ and
# listed, however many C headers lie beside it.
put wrapped/flag.h '#pragma once' 'bool is_set(void);'
echo '#include "flag.h"' >>wrapped/wrapper.h
put wrapped/more.h '#pragma once' 'int more(void);'
holds 'rules == [] and any(.coverage.waived[]; .files == ["wrapped/flag.h"] and (.reason | test("as C.. only")))' wrapped
put wrapped/flag.h '#pragma once' '#ifdef __cplusplus' 'extern "C"' '#endif' 'bool is_set(void);'
holds 'any(.findings[]; .rule == "not-self-contained" and .location.file == "wrapped/flag.h")' wrapped

# C++ headers that do not include a header say nothing of it.
put beside/flag.h '#pragma once' 'bool is_set(int flag);'
for i in 1 2 3; do put "beside/box$i.h" '#pragma once' "class box$i {};"; done
holds '[.findings[].location.file] == ["beside/flag.h"]' beside

# A fragment is C++ only if it holds C++.
for extension in inl ipp tcc tbl; do
  put fragment/ring.$extension 'static inline int one(void) { return 1; }'
  put fragment/ring.h '#pragma once' 'bool is_empty(void);' "#include \"ring.$extension\""
  holds '[.findings[].location.file] == ["fragment/ring.h"]' fragment
done
put fragment/ring.tbl 'template <class T> T one() { return 1; }'
holds 'rules == [] and .coverage.languages == {"c++": 1}' fragment

# A header that builds on one for C++ users has those users too. One that does not is C alone.
put adapter/wire.h '#pragma once' '#ifdef __cplusplus' 'extern "C"' '#endif' 'void wire_read(int *fd);'
put adapter/loop.h '#pragma once' 'static inline int *on_ready(void *data) { return data; }'
holds 'rules == [] and .summary.headers == 2' adapter
echo '#include "wire.h"' >>adapter/loop.h
holds '[.findings[] | .location.file, (.message | test("as C\\+\\+"))] == ["adapter/loop.h", true]' adapter

# Linkage through a macro shows that C++ must work too.
put linkage/decls.h '#pragma once' '#ifdef __cplusplus' '#define API extern "C"' '#else' '#define API' '#endif'
put linkage/api.h '#pragma once' '#include "decls.h"' 'API void set(int class);'
holds 'rules == ["not-self-contained"] and (.findings[0].message | test("as C\\+\\+"))' linkage

# A C header may refuse C++.
put only-c/a.h '#pragma once' '#ifdef __cplusplus' '#error "C only"' '#endif' 'int a(void);'
holds 'rules == []' only-c
# A branch for C++ does not make it C++.
put dual/a.h '#pragma once' '#ifdef __cplusplus' '#include <cstdint>' '#endif' 'uint32_t a(void);'
put dual/b.hpp '#pragma once' '#include "a.h"'
holds 'rules == ["not-self-contained"]' dual

# A single-header library has its guard around the declarations only.
put single/a.h '#ifndef A_INCLUDED' '#define A_INCLUDED' '#ifdef _WIN32' 'extern "C" void Stop(void);' '#endif' \
  'namespace a { int run(); }' '#endif' '#ifdef A_IMPLEMENT' 'inline int a::run() { return 0; }' '#endif'
holds 'rules == []' single --no-discover
