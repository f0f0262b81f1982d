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
