# The findings that an earlier report lacks. Use with jq --slurpfile old OLD.json.
($old[0].findings | map({(.fingerprint): true}) | add // {}) as $known
| [.findings[] | select($known[.fingerprint] | not)]
