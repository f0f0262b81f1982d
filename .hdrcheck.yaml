# hdrcheck on its own headers: hdrcheck -p build
version: 1
paths: [checker, rules, reports]
exclude: ["*.c"]
