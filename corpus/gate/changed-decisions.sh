# shellcheck shell=bash
# --changed-since finds the fault that a change brings about in a header which does not include it.
# RUN: %bash
set -euxo pipefail

top=$PWD
start() {
  cd "$top"
  git init -q "$1"
  cd "$1"
}
commit() {
  holds 'rules == []' include "$@"
  git add -A && git commit -qm state
}
finds() {
  holds "rules == [\"$1\"]" include "${@:2}"
  holds "rules == [\"$1\"]" include --changed-since HEAD "${@:2}"
}

# Two headers are no longer alternatives.
start branches
put include/all.h '#pragma once' '#ifdef _WIN32' '#include "win.h"' '#else' '#include "unix.h"' '#endif'
put include/win.h '#pragma once' '#include "handle.h"'
put include/handle.h '#pragma once' 'struct file { void *handle; };'
put include/unix.h '#pragma once' 'struct file { int descriptor; };'
commit
git rm -q include/all.h
finds redefinition

# A macro is no longer the user's to give.
start opt-in
put include/beta.h '#pragma once' '#ifndef LIB_BETA' '#error "define LIB_BETA"' '#endif'
put include/preview.h '#pragma once'
commit
echo '#define LIB_BETA 1' >>include/preview.h
finds not-self-contained

# A macro becomes a feature, since the project no longer defines it.
start feature
put include/a.hpp '#pragma once' '#ifdef LIB_WIDE' 'struct twin {};' '#endif'
put include/b.hpp '#pragma once' 'struct twin {};'
put include/c.hpp '#pragma once' '#if 0' '#define LIB_WIDE' '#endif'
commit
put include/c.hpp '#pragma once'
finds redefinition

# A folder is no longer a root, since the includes that used it are gone.
start roots
put include/v2/lib/a.h '#pragma once' '#include <lib/b.h>'
put include/v2/lib/b.h '#pragma once'
put include/v2/lib/c.h '#pragma once' '#include <v2/lib/b.h>'
put include/v2/lib/d.h '#pragma once' '#include <lib/b.h>'
commit
git rm -q include/v2/lib/d.h
finds not-self-contained

# A header gets users in C.
start language
put include/outer.h '#pragma once' '#include "flag.h"'
put include/flag.h '#pragma once' 'struct flag { int set; };' 'void raise_flag(flag *f);'
put include/wrapper.hpp '#pragma once' '#include "outer.h"'
commit
put include/user.c '#include "outer.h"'
finds not-self-contained

# The stand-in for <windows.h> no longer reads <limits> ahead of its macros.
start stand-in
put system/library.h '#include <limits>'
put include/user.hpp '#pragma once' '#include <library.h>'
put include/other.hpp '#pragma once' '#include <cstddef>' '#include <limits>'
commit --with windows -- -isystem system
put include/other.hpp '#pragma once' '#include <cstddef>'
finds include-conflict --with windows -- -isystem system

# A header without a guard is judged with the files that are included around it.
start stretch
put include/all.h '#pragma once' '#include <stddef.h>' '#include "first.h"' '#include "bare.h"' '#include "guarded.h"'
put include/first.h '#pragma once'
put include/bare.h 'size_t bare(void);'
put include/guarded.h '#pragma once' 'size_t guarded(void);'
git add -A && git commit -qm state
echo 'int first(void);' >>include/first.h
holds '[.findings[].location.file] | unique == ["include/bare.h"]' include --changed-since HEAD

# A change that alters no decision leaves the other headers, and their faults, out of scope.
start unrelated
put include/old.h '#pragma once' '#ifdef LIB_WIDE' 'int wide(void);' '#endif' 'int old_fault;'
put include/all.h '#pragma once' '#include "base.h"'
put include/base.h '#pragma once'
git add -A && git commit -qm state
put include/new.h '#pragma once' '#include "base.h"' '#define LIB_NEW' '#ifdef LIB_WIDE' 'int wider(void);' '#endif'
holds 'rules == [] and .summary.headers == 1' include --changed-since HEAD
