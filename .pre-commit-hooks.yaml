# pre-commit passes no deleted files and skips a hook that has none, so each of these always runs:
# a commit that only deletes is the usual cause of a stale entry.
- id: owners-check
  name: owners check
  description: Block a commit that leaves an ownership entry stale.
  entry: owners check
  args: [--base, HEAD]
  language: golang
  always_run: true
  pass_filenames: false
- id: owners-prune
  name: owners prune
  description: Repair stale ownership entries, following files that moved.
  entry: owners prune
  language: golang
  always_run: true
  pass_filenames: false
- id: owners-gate
  name: owners gate
  description: Run the kernels that a push affects.
  entry: owners gate
  language: golang
  always_run: true
  pass_filenames: false
  stages: [pre-push]
