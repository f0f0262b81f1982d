# How many findings each rule has.
reduce .findings[].rule as $rule ({}; .[$rule] += 1)
