- id: hdrcheck
  name: hdrcheck
  description: Checks headers and GPU kernel names. hdrcheck must be on PATH.
  entry: hdrcheck
  language: system
  # A change to one header can break another, so the hook takes its paths from .hdrcheck.yaml or args.
  pass_filenames: false
  files: '(?i)(\.(h|hh|hpp|hxx|cuh|inc|def|ipp|inl|tcc|c|cc|cpp|cxx|cu|hip)|\.hdrcheck\.yaml)$|(^|/)include/'
