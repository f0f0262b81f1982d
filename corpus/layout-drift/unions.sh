# shellcheck shell=bash
# RUN: %bash
# A union may lose a view. Its size and the views that stay may not change.
set -euxo pipefail

# either BEFORE WITH WITHOUT AFTER: writes a type whose middle depends on a macro.
either() {
  put include/a.h '#pragma once' "$1" '#ifdef LIB_VIEWS' "$2" '#else' "$3" '#endif' "$4"
}
is_stable() {
  either "$@"
  holds 'rules == [] and .coverage.settings == 1' include
}
drifts() {
  either "$@"
  holds 'rules == ["layout-drift"]' include
}

is_stable 'union pair { float raw[2];' 'struct { float x, y; };' '' '};'
is_stable 'typedef union {' '' 'struct { float x, y; };' 'float raw[2]; } pair; struct line { pair ends[2]; };'
is_stable 'struct pixel { int id; union { unsigned all;' 'char bytes[4];' '' '}; }; struct row { struct pixel first; };'

drifts 'union pair { float raw[2];' 'struct { float x, y, z; };' '' '};'
drifts 'union cell { long all;' 'int value;' 'float value;' '};'
drifts 'union cell { int all;' 'float value;' 'int value;' '};'
drifts 'union cell {' 'int count;' 'float ratio;' '};'
drifts 'struct cell { int id; union { long all;' 'int value;' 'float value;' '}; };'
drifts 'struct cell { struct { union { long all;' 'int value;' 'float value;' '}; } inner; };'
drifts 'struct cell { long all; int id;' 'int fills_padding;' '' '};'
