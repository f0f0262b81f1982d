# shellcheck shell=bash
# RUN: %bash
# One --fix does all there is to do, and then reports on the files as they are.
set -euxo pipefail

put include/a.h '#pragma once' 'typedef lib_b lib_a;' 'int twice(lib_a x) { return 2 * x; }' 'int count;'
put include/b.h '#pragma once' 'typedef lib_c lib_b;'
put include/c.h '#pragma once' 'typedef uint8_t lib_c;'
mkdir patched
cp -r include patched
exits 1 hdrcheck include --diff >fix.patch
diff -r include patched/include
(cd patched && patch -p1 <../fix.patch)

exits 1 hdrcheck include --fix >fixed.txt 2>said.txt
diff -r include patched/include
diff - said.txt <<END
hdrcheck: changed include/a.h
hdrcheck: changed include/b.h
hdrcheck: changed include/c.h
hdrcheck: fixed 3 findings, and 1 in part, in 3 files
END
exits 1 hdrcheck include >plain.txt
diff <(grep -v '^hdrcheck:\|not fixed:' fixed.txt) <(grep -v '^hdrcheck:' plain.txt)
grep -F 'not fixed: inline on a variable' fixed.txt

exits 1 hdrcheck include --fix 2>said.txt
grep -Fx 'hdrcheck: fixed 0 findings in 0 files' said.txt
diff -r include patched/include

# The file stays the same file to its other names, and keeps its owner.
put linked/a.h '#pragma once' 'uint32_t a(void);'
put linked/b.h '#pragma once' 'uint32_t b(void);'
ln linked/a.h elsewhere.h
chmod 604 linked/a.h linked/b.h
[[ $EUID != 0 ]] || chown 12345:54321 linked/a.h linked/b.h
before=$(stat -c '%u %g %a %h' linked/*)
hdrcheck linked --fix
test "$(stat -c '%u %g %a %h' linked/*)" = "$before"
grep -F stdint.h elsewhere.h
test "$(find linked -type f | wc -l)" = 2

# A write that fails loses nothing, with or without a second name.
put full/a.h '#pragma once' "/* $(printf '%01000d' 0) */" 'uint32_t a(void);'
put full/report.json 'earlier'
cp -r full whole
for name in second third; do
  for option in --fix --format=json=full/report.json; do
    (ulimit -f 1 && exits 2 hdrcheck full "$option" --no-cache 2>&1) | grep -F 'File too large'
  done
  diff -r full whole
  mkdir "$name"
  ln full/* "$name"
done
