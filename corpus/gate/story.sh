# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# A team turns the gate on in a tree that has faults.
git init -q repo
cd repo
put include/a.h '#pragma once' 'struct twin { int x; };' 'int old;' '#ifdef WITH_EXTRA' '#endif'
put include/b.h '#pragma once' 'struct twin { int x; };'
put include/c.h '#pragma once' '#ifndef LIB_PREVIEW' '#error "a preview"' '#endif'
exits 1 hdrcheck include

hdrcheck --init include
grep -e '- WITH_EXTRA' .hdrcheck.yaml
grep -F 'requires: [LIB_PREVIEW]' .hdrcheck.yaml
cp .hdrcheck.yaml ../first.yaml
refuses 'never overwrites' --init include
cmp .hdrcheck.yaml ../first.yaml
holds 'rules == ["multiple-definition", "redefinition"]'

hdrcheck --write-baseline .hdrcheck-baseline.jsonl
sed -i 's/^# baseline:/baseline:/' .hdrcheck.yaml
git add -A
git commit -qm 'Turn the gate on'
hdrcheck --fail-on note

# Lines move, and the checkout is elsewhere.
sed -i '1a\\n\n/* moved */' include/*.h
cp -r . ../elsewhere
(cd ../elsewhere/include && hdrcheck --fail-on note -j1)

# New faults of the same rules in the same files.
echo 'int fresh;' >>include/a.h
exits 1 hdrcheck
holds 'rules == ["multiple-definition"] and (.findings[0].message | contains("fresh"))'
sed -i '/fresh/d' include/a.h
echo 'struct second { int x; };' | tee -a include/a.h >>include/b.h
holds 'rules == ["redefinition"] and (.findings[0].message | contains("new since the baseline: '\'second\''"))'
sed -i '/second/d' include/*.h
hdrcheck --fail-on note

# An old fault is mended. Runs that could not have seen it leave its entry alone.
sed -i 's/^int old/extern int old/' include/a.h
holds 'rules == ["unused-suppression"] and .findings[0].location.file == ".hdrcheck-baseline.jsonl"'
holds 'rules == []' --ignore multiple-definition
holds 'rules == []' include/b.h
hdrcheck include/c.h --write-baseline .hdrcheck-baseline.jsonl
git diff --exit-code .hdrcheck-baseline.jsonl
hdrcheck --write-baseline .hdrcheck-baseline.jsonl
test "$(wc -l <.hdrcheck-baseline.jsonl)" = 2
hdrcheck --fail-on note
