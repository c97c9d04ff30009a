name: owners

on:
  pull_request:
    types: [open, reopen, update]
    branches: ["**"]

jobs:
  gate:
    name: owners gate
    runs-on: [ubuntu-latest, x64, medium]
[[- if gt .Shards 1]]
    strategy:
      fail-fast: false
      matrix:
        shard: [[.ShardList]]
[[- end]]
    env:
      SHARD: "[[if gt .Shards 1]]${{ matrix.shard }}[[else]]1[[end]]"
    steps:
      - name: Check out
        uses: checkout
        with:
          ref: ${{ atomgit.event.pull_request.merge_commit_sha || atomgit.event.pull_request.head.sha }}
          fetch-depth: 0 # the gate needs the merge base
      - name: Set up Go
        uses: setup-go
        with:
          go-version: "1.26"
      - name: Install
        run: |
[[- if .Packages]]
          root=$([ "$(id -u)" -eq 0 ] || echo sudo)
          $root apt-get update -qq
          $root apt-get install -y -qq --no-install-recommends [[.Packages]]
[[- end]]
[[- if .Submodules]]
          git submodule update --init --recursive
[[- end]]
[[- if .Setup]]
          [[.Setup]]
[[- end]]
          GOBIN="$HOME/owners-bin" go install -trimpath github.com/owners/owners/cmd/owners@[[.Version]]
          echo "$HOME/owners-bin" >>"$ATOMGIT_PATH"
      - name: Gate
        run: |
          rm -f "owners-result-$SHARD.json"
          git fetch -q origin "+refs/heads/$ATOMGIT_BASE_REF:refs/remotes/origin/$ATOMGIT_BASE_REF"
          owners gate --shard "$SHARD/[[.Shards]]" --format gitcode --format json --output "owners-result-$SHARD.json"
      - name: Keep the result
        if: ${{ always() }}
        uses: upload-artifact
        with:
          name: owners-result-${{ env.SHARD }}
          path: owners-result-${{ env.SHARD }}.json

  # A job of its own, so that no code of the change runs beside OWNERS_TOKEN.
  # For a fork the token cannot write, and the gate's summary has the same text.
  comment:
    name: owners comment
    needs: gate
    if: ${{ always() }}
    continue-on-error: true
    runs-on: [ubuntu-latest, x64, small]
    steps:
      - name: Set up Go
        uses: setup-go
        with:
          go-version: "1.26"
      - name: Install
        run: |
          rm -rf owners-results
          GOBIN="$HOME/owners-bin" go install -trimpath github.com/owners/owners/cmd/owners@[[.Version]]
          echo "$HOME/owners-bin" >>"$ATOMGIT_PATH"
      - name: Fetch the results
        uses: download-artifact
        with:
          path: owners-results
      - name: Comment
        if: ${{ always() }}
        env:
          OWNERS_TOKEN: ${{ secrets.OWNERS_TOKEN }} # if it is not set, the job's own token is used
          NUMBER: ${{ atomgit.event.pull_request.number }}
          COMMIT: ${{ atomgit.event.pull_request.head.sha }}
        run: |
          owners comment --number "$NUMBER" ${COMMIT:+--commit "$COMMIT"} owners-results
