# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/a.h '#pragma once'
mkdir empty
refuses 'absent: No such file or directory' absent
refuses 'empty: no headers or sources to check' empty
refuses 'every header and source in it is excluded' include --exclude '*.h'
refuses 'nothing to check'
refuses "did you mean '--format'" include --fromat json
refuses 'compiler flags go after --' include -Iinclude
refuses '--with needs a value' include --with
refuses '--fix takes no value' include --fix=yes
refuses "did you mean 'redefinition'" include --only redefiniton
refuses 'every rule is off' include --only redefinition --ignore redefinition
refuses "unknown format 'xml'" include --format xml
refuses 'two reports would go to standard output' include --format json --format text
refuses '-j takes a whole number' include -j 0
refuses '--fail-on takes' include --fail-on off
refuses '--feature takes MACRO' include --feature 'A B'
refuses 'do not go together' include --fix --diff
refuses '-fno-such-flag' include -- -fno-such-flag
refuses 'c99x' include -- -std=c99x
refuses 'compile_commands.json cannot be read' include -p empty

hdrcheck --version | grep -E '^hdrcheck [0-9.]+ \(libclang [0-9.]+\)$'
hdrcheck --help | grep -e --changed-since

# Flags that write files or load code never reach clang.
hdrcheck include -- -MD -MF deps.d -o out.o -fplugin=./evil.so -Xclang -load -Xclang ./evil.so -save-temps
test "$(ls)" = $'empty\ninclude'

# Parses that no chosen rule needs are not run.
put include/b.h '#pragma once' '#ifdef EXTRA' '#endif'
holds '.summary.parses == 2' include --only not-self-contained --no-cache
holds '.summary.parses > 2' include --no-cache
