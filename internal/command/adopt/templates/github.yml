name: owners

on:
  pull_request:
  merge_group:
  push:
    branches: [ [[- printf "%q" .Branch -]] ] # pull requests start from this branch's cache

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
[[- if gt .Shards 1]]
    strategy:
      fail-fast: false
      matrix:
        shard: [[.ShardList]]
[[- end]]
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # the gate needs the merge base
          persist-credentials: false
[[- if .Submodules]]
          submodules: recursive
[[- end]]
      - id: gate
        uses: owners/owners@[[.Version]]
        with:
          packages: "[[.Packages]]"
[[- if .Setup]]
          setup: "[[.Setup]]"
[[- end]]
[[- if gt .Shards 1]]
          shard: ${{ matrix.shard }}/[[.Shards]]
[[- end]]
      - if: ${{ !cancelled() && steps.gate.outputs.result }}
        uses: actions/upload-artifact@v7
        with:
          name: owners-result-${{ strategy.job-index }}
          path: ${{ steps.gate.outputs.result }}
          overwrite: true

  # A job of its own, so that no code of the change runs where the token may write.
  # For a fork the token cannot write, and the gate's summary has the same text.
  comment:
    needs: gate
    if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v8
        continue-on-error: true # the comment then says that there is no verdict
        with:
          pattern: owners-result-*
          path: results
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - run: go install github.com/owners/owners/cmd/owners@[[.Version]]
      - run: owners comment results
        env:
          OWNERS_TOKEN: ${{ github.token }}
