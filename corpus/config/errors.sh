# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/a.h '#pragma once'
bad() {
  printf '%s\n' "${@:2}" >.hdrcheck.yaml
  refuses "$1" include
}
bad ".hdrcheck.yaml:2:1: unknown key 'exlude' in the configuration; the nearest valid key is 'exclude'" 'paths: [include]' 'exlude: []'
bad ".hdrcheck.yaml:2:1: the key 'with' is repeated" 'with: []' 'with: []'
bad ":1:11: 'discover' must be one of true, false, not 'flase'" 'discover: flase'
bad ":1:8: 'paths' must be a list" 'paths: {a: b}'
bad ":1:10: 'timeout' must be a whole number" 'timeout: soon'
bad ":2:3: unknown key 'redefiniton' in 'rules'; the nearest valid key is 'redefinition'" 'rules:' '  redefiniton: off'
bad ":3:5: unknown key 'require'" 'headers:' '  - match: a.h' '    require: [A]'
bad "needs the key 'match'" 'headers: [{requires: A}]'
bad 'takes MACRO or MACRO=VALUE' 'features: [-DA]'
bad 'two or more macros' 'exclusive-features: [A, B]'
bad 'must be a qualified name' 'renames: [{old: "a b"}]'
bad 'one item for each word' 'flags: -DA -DB'
bad 'needs a newer hdrcheck' 'future: 1' 'version: 2'
bad ':2:1: not valid YAML' 'paths: [include'
bad 'must be a mapping' '- include'
bad 'a second document' 'with: []' '---' 'with: []'
bad 'nested deeper than the limit' "with: $(printf '[%.0s' {1..5000})"
head -c 2000000 /dev/zero | tr '\0' '#' >.hdrcheck.yaml
refuses 'larger than the limit of 1 MiB' include
echo 'with: []' | iconv -t UTF-16 >.hdrcheck.yaml
refuses 'UTF-16' include
refuses 'absent.yaml cannot be read' include --config absent.yaml

# As editors save it.
printf '\xef\xbb\xbf# caf\xe9\r\npaths:\r\n  - include\r\nfeatures:\r\ndiscover: False\r\nrules: {layout-drift: off}' >.hdrcheck.yaml
holds '.summary.headers == 1 and (.coverage.rules | index("layout-drift") | not)'
: >.hdrcheck.yaml
hdrcheck include
