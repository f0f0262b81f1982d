# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# Includes are shared, and an order fault that sharing would hide is still found.
printf '#pragma once\n// %0120000d\nnamespace usm { struct a; }\nnamespace in { usm::a *f(); }\n' 0 >core.hpp
mkdir include
mv core.hpp include
put include/light.hpp '#pragma once'
put include/capture.hpp '#pragma once' 'namespace in::usm {}'
for i in {1..10}; do put "include/user$i.hpp" '#pragma once' '#include "light.hpp"' '#include "core.hpp"'; done
put include/victim.hpp '#pragma once' '#include "capture.hpp"' '#include "core.hpp"'
put include/onward.hpp '#pragma once' '#include "victim.hpp"'
only=(include --only not-self-contained --no-cache)
hidden='.findings[0].affected == ["include/onward.hpp", "include/victim.hpp"]'
plain=$(hdrcheck "${only[@]}" --no-share --format json | jq .summary.parses || true)
holds "$hidden" "${only[@]}" --no-share
holds "$hidden and .summary.parses > $plain" "${only[@]}"
# Without room for precompiled headers, only speed is lost.
(ulimit -f 8 && holds "$hidden and .summary.complete" "${only[@]}")
TMPDIR=/nonexistent holds "$hidden and .summary.complete" "${only[@]}"

# A pragma ahead of an include still applies to it.
rm include/victim.hpp include/onward.hpp
echo 'inline void unused() { int never; }' >>include/core.hpp
put include/strict.hpp '#pragma once' '#pragma clang diagnostic error "-Wunused-variable"' '#include "core.hpp"'
put include/narrow.hpp '#pragma once' "$(printf '// %0120000d' 0)" 'inline char narrowed(int i) { return {i}; }'
put include/lenient.hpp '#pragma once' '#pragma clang diagnostic ignored "-Wc++11-narrowing"' '#include "narrow.hpp"'
put .hdrcheck.yaml 'headers: [{match: narrow.hpp, role: public}]'
for mode in --no-cache --no-share; do
  holds '[.findings[].affected[]] | sort == ["include/narrow.hpp", "include/strict.hpp"]' "${only[@]}" "$mode"
done
