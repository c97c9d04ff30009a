#!/bin/sh
# Lints the pre-commit hooks, the workflows that `owners init` writes, and the steps of action.yml.
set -eu
cd "$(dirname "$0")/.."

scripts/need.sh pre-commit

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
PRE_COMMIT_HOME=$scratch pre-commit validate-manifest .pre-commit-hooks.yaml

GOBIN=$scratch go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
go build -o "$scratch/owners" ./cmd/owners

for shards in 1 3; do
  repo=$scratch/shards-$shards
  git init -q "$repo"
  "$scratch/owners" init -C "$repo" --ci github --shards "$shards" >/dev/null
  # As a local action, its metadata is read and the workflow's inputs are checked against it.
  cp action.yml "$repo/"
  sed 's|uses: owners/owners@.*|uses: ./|' "$repo/.github/workflows/owners.yml" >"$repo/.github/workflows/local.yml"
  # actionlint checks the steps of workflows only, so the action's are set in one.
  {
    printf 'on:\n  workflow_call:\n    inputs:\n'
    sed -n '/^inputs:/,/^outputs:/s/^  \([a-z-]*\):$/      \1: {type: string}/p' action.yml
    printf 'jobs:\n  action:\n    runs-on: ubuntu-latest\n'
    sed -n '/^  steps:/,$s/^/  /p' action.yml
  } >"$repo/.github/workflows/steps.yml"
  (cd "$repo" && "$scratch/actionlint")
done
