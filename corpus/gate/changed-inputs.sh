# shellcheck shell=bash
# --changed-since follows what the parses read, also where no #include line shows it.
# RUN: %bash
set -euxo pipefail

start() {
  cd "$top"
  git init -q "$1"
  cd "$1"
  put include/api.h '#pragma once' "${@:2}"
}
commit() { git add -A && git commit -qm state; }
finds_the_break() { holds 'rules == ["not-self-contained"]' include --changed-since HEAD "$@"; }
top=$PWD

start forced 'count_t count(void);'
put prefix.h 'typedef int count_t;'
commit
holds 'rules == []' include --changed-since HEAD -- -include prefix.h
put prefix.h ''
finds_the_break -- -include prefix.h

start response 'COUNT count(void);'
put flags.rsp -DCOUNT=int
commit
put flags.rsp -DOTHER=int
finds_the_break -- @flags.rsp

start environment '#include <dep.h>' 'count_t count(void);'
put deps/dep.h 'typedef int count_t;'
commit
put deps/dep.h ''
CPATH=$PWD/deps finds_the_break

start generated '#include "config.h"' 'count_t count(void);'
put .gitignore build
put config.h.in 'typedef int count_t;'
commit
put config.h.in ''
put build/config.h ''
finds_the_break -- -Ibuild

start probe '#define PROBE "extra.inc"' '#if __has_include(PROBE)' '#error not with extra' '#endif'
commit
holds 'rules == []' include --changed-since HEAD
put include/extra.inc ''
finds_the_break

start embedded 'static const char key[] = {' '#embed "key.bin"' '};' '_Static_assert(sizeof key == 2, "size");'
put include/key.bin a
commit
if hdrcheck include -- -std=c23; then # libclang 19 or later
  put include/key.bin abc
  finds_the_break -- -std=c23
fi

start orphan '#define INSIDE' '#include "part.h"'
put include/part.h '#ifndef INSIDE' '#error include api.h' '#endif'
commit
put include/api.h '#pragma once'
finds_the_break
