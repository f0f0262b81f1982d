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
# It does not excuse the C header that it includes.
put wrapped/flag.h '#pragma once' 'bool is_set(int flag);'
echo '#include "flag.h"' >>wrapped/wrapper.h
put wrapped/more.h '#pragma once' 'int more(void);'
holds 'rules == ["not-self-contained"]' wrapped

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
