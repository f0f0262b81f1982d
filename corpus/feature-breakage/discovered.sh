# shellcheck shell=bash
# RUN: %bash
# Under a discovered macro, what is surely the header's fault is a warning, and the rest is a note.
set -euxo pipefail

# under MACRO LINE...: writes a header that has the lines only under the macro.
under() {
  put include/a.hpp '#pragma once' "#ifdef $1" "${@:2}" '#endif'
}
is() {
  holds "[.findings[] | [.rule, .severity]] == [[\"feature-breakage\", \"$1\"]] and (.findings[0].help | test(\"$2\"))" \
    include "${@:3}"
}
put include/types.hpp '#pragma once' 'struct lib_size {};'

# The macro's name makes no difference.
for macro in LIB_TRACE LIB_BUILDING LIB_DOC HAVE_FILE LIB_TYPES_DEFINED lib_trace OTHER_H LIB_CONVERSION LIB_SWIGGLE; do
  under $macro 'void print(FILE *to);'
  is warning stdio
done
under LIB_TRACE 'lib_size count();'
is warning types.hpp
under LIB_TRACE 'int count(;'
is warning 'mend the code'
under LIB_TRACE 'struct twice {};' 'struct twice {};'
holds 'rules == ["redefinition"]' include

under LIB_TRACE 'void trace(lib_logger *to);'
is note 'whoever sets LIB_TRACE may be meant to'
is error 'mend the code' --feature LIB_TRACE
for file in '<user_trace.h>' '"other/trace.h"'; do
  under LIB_TRACE "#include $file"
  is note 'supply that file'
done
holds '[.coverage.unavailable[].defines] == [["LIB_TRACE"]]' include
under HAVE_CONFIG_H '#include "config.h"'
is note 'supply that file'
under LIB_ALT '#include "own_context.h"' '#else' 'struct context {};'
is note 'supply that file'
under LIB_TRACE '#include "deleted.h"'
is warning 'deleted.h|mend|folder'
under LIB_TRACE 'static_assert(sizeof(char) == 2, "no");'
is note 'refuse LIB_TRACE'
under LIB_TRACE 'int *const start = 1.5;'
is note 'the syntax is sound'
under LIB_DLL '__declspec(dllimport) int f();'
is note 'another compiler'
under OTHER_VERSION_1_0 'void print(FILE *to);'
is note 'version macros'
is error stdio --feature OTHER_VERSION_1_0
under LIB_VERSION_CHECK 'int check() 3;'
is warning 'mend the code'

# A setting that the header refuses needs no note.
under LIB_TRACE '#error not here'
holds 'rules == [] and [.coverage.unavailable[].defines] == [["LIB_TRACE"]]' include

# One setting gives one note, which hides no warning.
under LIB_TRACE 'void trace(lib_logger *to);'
put include/b.hpp '#pragma once' '#ifdef LIB_TRACE' '#include <absent/trace.h>' '#endif'
put include/c.hpp '#pragma once' '#ifdef LIB_TRACE' 'void print(FILE *to);' '#endif'
holds '[.findings[] | [.location.file, .severity]] == [["include/a.hpp", "note"], ["include/c.hpp", "warning"]]
  and any(.findings[0].related[]; .file == "include/b.hpp")' include
rm include/c.hpp

# A note is no reason for --init to exclude a header.
rm include/a.hpp
hdrcheck include --init
grep -q '^# exclude:' .hdrcheck.yaml
rm .hdrcheck.yaml include/b.hpp

# A macro that only takes the project's includes away may be for a build that joins the files.
for name in a b; do
  put include/$name.hpp '#pragma once' '#ifndef LIB_JOINED' '#include "types.hpp"' '#endif' "lib_size $name();"
done
is note 'put those files first'
