# shellcheck shell=bash
# REQUIRES: jsonschema, sarif-schema
# RUN: %bash
set -euxo pipefail

git init -q
cp -r "$ROOT/corpus/reports/Inputs/project" 'sub dir'
cd 'sub dir'
exits 2 hdrcheck include src --format sarif=report.sarif -- -isystem "$MOCK_SYCL"
/usr/bin/python3 -m jsonschema -i report.sarif "$SARIF_SCHEMA"
jq -e '.runs[0] | (.tool.driver.rules | all(.fullDescription.text | length <= 1024))
  and (.results | all(.locations[0].physicalLocation.artifactLocation.uri | startswith("sub%20dir/include/")))' report.sarif
