# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/a.h '#pragma once' '#include <absent/sdk.h>'
put include/b.h '#pragma once' 'int b;'
put include/c.h '#pragma once' 'not C'
exits 1 hdrcheck include --write-baseline base.jsonl >out.txt
grep 'fix the flags or exclude the file' out.txt
exits 1 grep absent base.jsonl
tail -n +2 base.jsonl | LC_ALL=C sort -c
rm include/a.h
holds 'rules == [] and .coverage.blocked_by_accepted == ["include/c.h"]' include --baseline base.jsonl

# As an editor saves it, and as a union merge leaves it.
{ printf '\xef\xbb\xbf'; sed 's/$/\r/' base.jsonl; echo; head -c -1 base.jsonl; } >saved.jsonl
holds 'rules == []' include --baseline saved.jsonl

refuses 'absent.jsonl cannot be read' include --baseline absent.jsonl
put bad.jsonl '{"hdrcheck-baseline":2}'
refuses 'bad.jsonl:1: this format version needs a newer hdrcheck' include --baseline bad.jsonl
put bad.jsonl '{"hdrcheck-baseline":1}' '<<<<<<< ours'
refuses 'bad.jsonl:2: a merge conflict' include --baseline bad.jsonl
put bad.jsonl '{"hdrcheck-baseline":1}' "$(printf '[%.0s' {1..9000})"
refuses 'bad.jsonl:2: not valid JSON' include --baseline bad.jsonl
truncate -s 100M bad.jsonl
refuses 'larger than the limit' include --baseline bad.jsonl
# A file that is no baseline is not overwritten.
refuses 'not a baseline' include --write-baseline include/b.h
grep 'int b' include/b.h
