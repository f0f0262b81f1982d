# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# A stand-in for hdrcheck, which passes the real report through a jq filter and exits as told.
stand_in() {
  put stand-in '#!/bin/bash' "hdrcheck \"\$@\" | jq '$1'" "exit $2"
  chmod +x stand-in
}
properties=(/usr/bin/python3 "$ROOT/scripts/properties.py" ./stand-in "$CLANG" --count 1)
fault=(--only pieces --piece masked-own-include)

# Exit 2 is not taken for a finding.
stand_in . 1
exits 0 "${properties[@]}" "${fault[@]}"
stand_in . 2
exits 1 "${properties[@]}" "${fault[@]}" >out
grep 'unexpected exit 2' out

# A malformed command is not taken for a compile error.
put include/bad.h 'size_t size(void);'
put include/good.h 'int size(void);'
/usr/bin/python3 - <<'END'
import os
from pathlib import Path

import oracle

def ask(header, *flags):
    command = [os.environ["CLANG"], "-fsyntax-only", "-xc", *flags, "-"]
    try:
        return oracle.rejected_at(command, Path(), f"#include <{header}>\n")
    except oracle.MalformedCommand:
        return "malformed"

assert ask("good.h", "-Iinclude") == []
assert ask("bad.h", "-Iinclude") == [("include/bad.h", 1)]
assert ask("bad.h") == "malformed"
for flag in ("--no-such-flag", "-std=c++17", "-D1", "-includeabsent.h", "absent.c"):
    assert ask("bad.h", "-Iinclude", flag) == "malformed", flag
END

# Each kind of mutant is counted as what it is, and a checker that reports nothing lets one survive.
put include/needs.h '#pragma once' '#include <stddef.h>' '#include <limits.h>' 'size_t count(void);'
put include/all.h '#pragma once' 'typedef int number;' '#include "part.h"'
put include/part.h '#pragma once' '#include "all.h"' 'number first(void);'
mutations=(/usr/bin/python3 "$ROOT/scripts/mutations.py" --language c)
exits 0 "${mutations[@]}" hdrcheck "$CLANG" include >out
grep '4 of 4 includes tried: 1 caught, 0 survived, 1 in cycles, 2 not needed' out
stand_in '.findings = [] | .summary.errors = 0' 0
exits 1 "${mutations[@]}" ./stand-in "$CLANG" include >out
grep 'survived: needs.h:2 without <stddef.h>' out
exits 2 "${mutations[@]}" hdrcheck "$CLANG" include --flag=--no-such-flag
