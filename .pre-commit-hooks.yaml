- id: hdrcheck
  name: hdrcheck
  description: Checks headers and GPU kernel names. hdrcheck must be on PATH.
  entry: hdrcheck
  language: system
  # A change to one header can break another, so the hook takes its paths from .hdrcheck.yaml or args.
  pass_filenames: false
  # So can a deletion, for which pre-commit lists no file, and a change to any file that is included.
  always_run: true
