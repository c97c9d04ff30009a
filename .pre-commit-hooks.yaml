# pre-commit passes no deleted files and skips a hook that has none, so each of these always runs:
# a commit that only deletes is the usual cause of a stale entry.
# None names a stage: pre-commit before 3.2 refuses this whole file for `pre-push`, and the older
# name is deprecated.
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
  description: Run the kernels that the branch affects.
  entry: owners gate
  language: golang
  always_run: true
  pass_filenames: false
