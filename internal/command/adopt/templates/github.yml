name: owners

on:
  pull_request:
  merge_group:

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
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the gate needs the merge base
[[- if .Submodules]]
          submodules: recursive
[[- end]]
      - uses: owners/owners@[[.Version]]
        with:
          packages: "[[.Packages]]"
[[- if .Setup]]
          setup: "[[.Setup]]"
[[- end]]
[[- if gt .Shards 1]]
          shard: ${{ matrix.shard }}/[[.Shards]]
[[- end]]
