# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# To accept a change, run lit with --param update and read the diff.
inputs=$ROOT/corpus/reports/Inputs
cp -r "$inputs/project/." .
cp -r "$MOCK_SYCL" sdk
formats=(text json sarif rdjson gitlab github junit markdown html)
arguments=()
for format in "${formats[@]}"; do arguments+=(--format "$format=$format.out"); done
exits 2 hdrcheck include src --no-cache --no-share "${arguments[@]}" -- -isystem sdk

# The page around the data is report.html itself.
diff <(grep -v 'id="data"' html.out) <(grep -v 'id="data"' "$ROOT/reports/report.html")
sed -n 's/^<script id="data"[^>]*>\(.*\)<\/script>$/\1/p' html.out | jq 'del(.report)' >data.out
mv data.out html.out
for format in "${formats[@]}"; do
  sed -E -i "s|$CLANG|clang|; s| -idirafter [^ ]+||g; s/(\"libclang\": )\"[^\"]*\"/\1\"\"/" "$format.out"
  [ -z "${UPDATE_GOLDEN:-}" ] || cp "$format.out" "$inputs/golden/$format"
  diff -u "$inputs/golden/$format" "$format.out"
done

recipes=$ROOT/reports/recipes
test "$(jq -r -f "$recipes/one-line.jq" json.out | grep -c -e '\]$' -e 'not checked')" = 6
jq -f "$recipes/by-rule.jq" json.out | jq -e '.redefinition == 1 and length == 5'
jq -f "$recipes/review-comments.jq" json.out | jq -e 'length == 5 and (.[0].body | test("\n    help: "))'
jq '.findings |= .[1:]' json.out >old.json
jq --slurpfile old old.json -f "$recipes/new-since.jq" json.out | jq -e 'length == 1'
