# A commit that touches only code, or that deletes a file, can break a requirement in any document.
# So both hooks always run, once, on all the files that git tracks.
# They compare with HEAD, to stop the commit that takes a claim's evidence away.
- id: creqlint
  name: creqlint
  description: Lint reStructuredText, and check its requirements against the code that they cite.
  entry: creqlint check --tracked-only --evidence-since HEAD
  language: rust
  pass_filenames: false
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: creqlint-fix
  name: creqlint (fix)
  description: Apply creqlint's safe fixes, and report what is left.
  entry: creqlint check --tracked-only --evidence-since HEAD --fix
  language: rust
  pass_filenames: false
  always_run: true
  require_serial: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
