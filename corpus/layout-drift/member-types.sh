# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put types/a.h '#pragma once' '#ifdef LIB_REAL' 'typedef float num;' '#else' 'typedef int num;' '#endif' 'struct point { num x; };'
holds 'rules == ["layout-drift"]' types

put bases/a.hpp '#pragma once' 'struct a { int i; }; struct b { float f; };' \
  '#ifdef LIB_SWAP' 'struct both : b, a {};' '#else' 'struct both : a, b {};' '#endif'
holds 'rules == ["layout-drift"]' bases

# changes-abi excuses its own macro, and not another that is on with it.
put abi/a.h '#pragma once' 'struct wide {' '#ifdef LIB_ABI' 'long pad;' '#endif' 'int i; };' \
  'struct traced {' '#if defined(LIB_ABI) && defined(LIB_TRACE)' 'long id;' '#endif' 'int i; };'
put .hdrcheck.yaml 'features: [{name: LIB_ABI, changes-abi: true}, LIB_TRACE]'
holds 'rules == ["layout-drift"] and (.findings[0].message | test("traced"))' abi

# The type is there only with a value.
put values/a.h '#pragma once' '#if LIB_BITS == 32' 'struct word { int w; };' '#elif LIB_BITS == 64' 'struct word { long w; };' '#endif'
holds 'rules == ["layout-drift"] and (.findings[0].related[0].message | test("with LIB_BITS=32"))' values
