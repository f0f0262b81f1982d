# shellcheck shell=bash
# REQUIRES: jsonschema
# RUN: %bash
set -euxo pipefail

cp -r "$ROOT/corpus/reports/Inputs/project/." .
exits 2 hdrcheck include src --format json=report.json -- -isystem "$MOCK_SYCL"
/usr/bin/python3 -m jsonschema -i report.json "$ROOT/reports/report.schema.json"
jq 'del(.findings[0].help)' report.json >lacking.json
exits 1 /usr/bin/python3 -m jsonschema -i lacking.json "$ROOT/reports/report.schema.json"
