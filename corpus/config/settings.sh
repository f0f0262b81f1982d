# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/lib/needs_macro.h '#pragma once' '#ifndef LIB_MODE' '#error "set LIB_MODE"' '#endif'
put include/lib/needs_stdio.h '#pragma once' 'void dump(FILE *);'
put include/lib/level.h '#pragma once' '_Static_assert(LEVEL != 7, "seven");' 'int strong;'
put include/lib/cxx.h '#pragma once' 'struct s; void f(struct s *);'
put include/lib/skip/broken.h 'not C'
put extra/config.h '#define LEVEL_IS_SET'
cat >.hdrcheck.yaml <<'YAML'
paths: [include]
exclude: [skip]
flags: [-DLEVEL=1]
rules: {multiple-definition: note}
features:
  - {name: LEVEL, values: [2, 7]}
headers:
  - {match: lib/needs_macro.h, requires: [LIB_MODE]}
  - {match: "*_stdio.h", after: [stdio.h]}
  - {match: include/lib/cxx.h, language: c++}
YAML
holds 'rules == ["feature-breakage", "multiple-definition"] and .findings[0].trigger.defines == ["LEVEL=7"]
  and .findings[1].severity == "note" and .coverage.languages["c++"] == 1 and (.coverage.skipped | length) == 1'
# It is found from a folder below, and its paths are relative to it.
(cd include/lib && holds '.findings[0].location.file == "level.h"')
# The command line wins.
hdrcheck --feature LEVEL=3
exits 1 hdrcheck --feature LEVEL=3 --fail-on note
holds '.summary.headers == 1' include/lib/cxx.h
