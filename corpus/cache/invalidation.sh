# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# A file that changed in the last moments is not trusted to the cache.
settle() { sleep 0.05; }
flags=(-- -Ifirst -isystem system)
warm() {
  settle
  holds "$1" include "${flags[@]}"
  holds ".summary.parses == 0 and $1" include "${flags[@]}"
}
mkdir -p tree/first
cd tree
put include/a.h '#pragma once' '#include <dep.h>' 'dep_t aaaa(void);' '#if __has_include(<maybe.h>)' 'int maybe;' '#endif'
put system/dep.h 'typedef int dep_t;'
warm 'rules == []'

cp -r . ../elsewhere
(cd ../elsewhere && holds '.summary.parses == 0 and .summary.cached > 0' include "${flags[@]}")

put first/dep.h '/* hides the other */'
warm 'rules == ["not-self-contained"]'
rm first/dep.h

put system/maybe.h ''
warm 'rules == ["multiple-definition"]'
rm system/maybe.h
warm 'rules == []'

cp -p system/dep.h saved
sed -i 's/dep_t/dop_t/' system/dep.h
touch -r saved system/dep.h
warm 'rules == ["not-self-contained"]'
cp saved system/dep.h

put environment/maybe.h ''
CPATH=$PWD/environment warm 'rules == ["multiple-definition"]'
warm 'rules == []'
holds '.summary.parses > 0' include "${flags[@]}" -DOTHER
