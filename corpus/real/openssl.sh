# shellcheck shell=bash
# REQUIRES: openssl, slow
# RUN: %bash
set -euxo pipefail

holds '[.findings[].location.file] == ["/usr/include/openssl/asn1_mac.h"] and (.coverage.pairs | .covered == .possible)' \
  /usr/include/openssl --no-discover
