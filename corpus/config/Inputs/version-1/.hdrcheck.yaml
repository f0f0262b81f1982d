version: 1
paths: [include]
exclude: [skipped.h]
flags: [-DFROM_FLAGS]
compile-commands: commands.json
with: [stddef.h]
discover: false
fail-on: warning
baseline: baseline.jsonl
timeout: 100
max-memory: 2000
rules: {layout-drift: error}
features:
  - FAST
  - {name: LEVEL, values: [1, 2], needs: [FAST], changes-abi: true}
  - {name: SMALL, vary: false}
exclusive-features: [[FAST, SMALL]]
headers:
  - {match: c.h, requires: [PREVIEW], after: [stdio.h], language: c, never-with: [a.hpp]}
programs:
  - {name: tool, sources: [tool/*]}
renames:
  - {old: lib::mode::turbo, new: lib::mode::fast, advice: see the changelog, fix: false}
