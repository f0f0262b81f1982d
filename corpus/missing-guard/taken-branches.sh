# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put once/a.h '#ifdef _MSC_VER' '#pragma once' '#endif' 'struct a { int i; };'
holds 'rules == ["missing-guard"]' once

# The brace is opened once, so what follows the struct is at file scope.
put brace/a.h '#pragma once' '#ifdef LIB_TAG' 'struct tagged {' '#else' 'struct plain {' '#endif' 'int i; };' \
  'typedef int id;' '#include "b.h"'
put brace/b.h '#pragma once' 'id next(void);'
holds '[.coverage.waived[].reason | test("only their includers declare")] == [true]' brace

# One source asks for the bodies, perhaps after it has included the header.
put single/a.h '#ifndef A_H' '#define A_H' 'int a(void);' '#endif' '#ifdef A_IMPLEMENTATION' 'int a(void) { return 1; }' '#endif'
holds '[.findings[] | .severity, (.help | test("guard of its own"))] == ["warning", true]' single
exits 1 hdrcheck single --feature A_IMPLEMENTATION
