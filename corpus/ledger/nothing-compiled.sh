# shellcheck shell=bash
# A run that compiles no header does not pass.
# RUN: %bash
set -euxo pipefail

put foreign/window.h '#pragma once' '#ifndef _WIN32' '#error for Windows' '#endif' 'void show(void);'
holds '.unchecked[0].reason | test("no header at all")' foreign
put foreign/plain.h '#pragma once' 'void plain(void);'
holds '.summary.complete and .coverage.other_systems == ["foreign/window.h"]' foreign

put inner/detail.h '#pragma once' 'void detail(void);'
put .hdrcheck.yaml 'internal: [detail.h]'
holds '.unchecked[0].reason | test("only parts of others")' inner
