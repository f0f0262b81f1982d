# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/lib-2.0/lib/a.h '#pragma once' '#include <lib/b.h>'
put include/lib-2.0/lib/b.h '#pragma once' 'int b(void);'
put include/lib-2.0/lib.h '#pragma once' '#include <lib/a.h>'
for path in include include/lib-2.0 include/lib-2.0/lib; do holds 'rules == []' "$path"; done

# One stray name is a fault, and makes no root.
put stray/include/lib/a.h '#pragma once' '#include <lib/b.h>' '#include <b.h>'
put stray/include/lib/b.h '#pragma once'
holds 'rules == ["not-self-contained"]' stray/include

# A named file's folder does not hide the headers of the system or of another library.
put named/wire.h '#pragma once' '#include <poll.h>' '#include <loop.h>' 'struct wire { struct pollfd slot; loop *owner; };'
put named/adapters/poll.h '#pragma once' '#include <poll.h>' '#include "../wire.h"'
put named/adapters/loop.h '#pragma once' '#include <poll.h>' '#include <loop.h>' 'void attach(loop *, struct pollfd *);'
put system/loop.h '#pragma once' 'typedef struct loop loop;'
holds 'rules == [] and .summary.headers == 3' named/adapters/{poll,loop}.h named/wire.h -- -isystem system
rm named/adapters/loop.h
holds 'rules == []' named/adapters/poll.h -- -isystem system

# A folder whose files do search it still comes first.
put flat/error.h '#pragma once' 'typedef int status;'
put flat/open.h '#pragma once' '#include <error.h>' 'status open_it(void);'
holds 'rules == []' flat
