# The `comments` of a GitHub pull-request review. Each text is in a code block, so it stays text.
[.findings[] | {
  path: .location.file,
  line: .location.line,
  body: ("**\(.severity)** (\(.rule))\n\n" + ("\(.message)\nhelp: \(.help)" | split("\n") | map("    " + .) | join("\n")))
}]
