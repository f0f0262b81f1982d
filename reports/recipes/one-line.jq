# One line for each finding, and for each file that was not checked. Use with jq -r.
(.findings[] | "\(.location.file):\(.location.line): \(.severity): \(.message) [\(.rule)]"),
(.unchecked[] | "\(.file): not checked: \(.reason)")
| gsub("\n"; "\\n")
