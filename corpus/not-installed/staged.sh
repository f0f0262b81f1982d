# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/lib/a.h '#pragma once' '#include "detail/b.h"' '#include <lib/config.h>' '#ifdef _WIN32' '#include "win.h"' '#endif' 'lib_size a(void);'
put include/lib/detail/b.h '#pragma once'
put include/lib/win.h '#pragma once'
put build/lib/config.h '#pragma once' 'typedef int lib_size;'
mkdir -p stage/usr/include/lib
cp include/lib/a.h stage/usr/include/lib
staged() { holds "$1" include --installed stage -- -Ibuild "${@:2}"; }

lines='[.findings[] | select(.rule == "not-installed" and .severity == "error") | .location, .related[] | "\(.file):\(.line)"]'
staged "$lines == [\"include/lib/a.h:2\", \"include/lib/a.h:3\"]"
cp -r include/lib/detail stage/usr/include/lib
staged "$lines == [\"include/lib/a.h:3\"]"

# Neither an older release on this machine nor a stale copy makes up for it.
old=$(mktemp -d)
trap 'rm -r "$old"' EXIT
cp -r build/lib "$old"
staged "$lines == [\"include/lib/a.h:3\"]" -isystem "$old"
put stage/usr/include/lib/config.h '#pragma once'
staged "$lines == [\"include/lib/a.h:7\"]"

# Git cannot see that the install rules have changed.
git init -q && git add include build && git commit -qm start
holds 'rules == ["not-installed"]' include --installed stage --changed-since HEAD -- -Ibuild

cp build/lib/config.h stage/usr/include/lib
staged 'rules == [] and any(.coverage.waived[]; .files == ["include/lib/win.h"])'
mkdir empty
refuses 'it holds none of the checked headers' include --installed empty
refuses 'no such folder' include --installed absent

# A header that is named like a standard one may include that.
put namesake/include/lib/assert.h '#pragma once' '#include <assert.h>'
put namesake/include/lib/a.h '#pragma once' '#include "assert.h"'
mkdir namesake/stage && cp -r namesake/include namesake/stage
holds 'rules == []' namesake/include --installed namesake/stage
