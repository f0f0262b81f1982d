# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/a.hpp '#pragma once' '#ifdef __clang__' 'int fine();' '#else' '#include "gcc.inc"' '#endif'
put include/gcc.inc 'gone one();' 'gone two();'
put 'include/b c.h' '#pragma once' 'int fine(void);'
holds 'rules == []' include
exits 1 hdrcheck include --compiler gcc --format json=report.json
reproduces report.json
jq -e '[.findings[] | [.rule, .location.file, .trigger.compiler]] == [["target-breakage", "include/gcc.inc", "gcc"]]' report.json

# The cache knows the files that only that compiler reads.
put include/gcc.inc 'int mended();'
sleep 0.05
holds 'rules == []' include --compiler gcc
holds 'rules == [] and .summary.parses == 0' include --compiler gcc
put include/gcc.inc 'gone again();'
holds 'rules == ["target-breakage"]' include --compiler gcc

# A compiler that hangs or fails passes nothing, and leaves nothing running.
put slow '#!/bin/sh' 'sleep 86399'
put mute '#!/bin/sh' 'echo "no licence" >&2; exit 1'
chmod +x slow mute
holds '.unchecked[0].reason | test("time limit")' 'include/b c.h' --compiler ./slow --timeout 1
exits 1 pgrep -f '^sleep 86399'
holds '.unchecked[0].reason | test("mute failed: no licence")' 'include/b c.h' --compiler ./mute
refuses 'no such program' include --compiler absent-cc
put .hdrcheck.yaml 'compiler: ./mute'
refuses "unknown key 'compiler'" include
