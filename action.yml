name: owners gate
description: Check the ownership file, and run the kernels that a change affects on CPU simulators.

inputs:
  base:
    description: The revision to merge into. By default it comes from the event.
    default: ""
  shard:
    description: Run only part I/N of the kernels, counting from 1.
    default: 1/1
  packages:
    description: Debian packages to install first, such as libgtest-dev or clang-19.
    default: ""
  setup:
    description: A command to run in the checkout first, such as one that fetches opbase.
    default: ""
  working-directory:
    description: The checkout to judge. It needs `fetch-depth` 0.
    default: .

outputs:
  result:
    description: The path of the result as JSON, for `owners report`.
    value: ${{ steps.gate.outputs.result }}

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false
    - name: Install packages
      if: inputs.packages != ''
      shell: bash
      env:
        PACKAGES: ${{ inputs.packages }}
      run: |
        read -ra packages <<<"${PACKAGES//$'\n'/ }"
        root=()
        if [ "$(id -u)" -ne 0 ]; then root=(sudo); fi
        "${root[@]}" apt-get update -qq
        "${root[@]}" apt-get install -y -qq --no-install-recommends "${packages[@]}"
    - name: Set up
      if: inputs.setup != ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SETUP: ${{ inputs.setup }}
      run: sh -c "$SETUP"
    - name: Build owners
      shell: bash
      run: |
        CGO_ENABLED=0 go build -C "$GITHUB_ACTION_PATH" -trimpath -buildvcs=false -o "$RUNNER_TEMP/owners-bin/" ./cmd/owners
        echo "$RUNNER_TEMP/owners-bin" >>"$GITHUB_PATH"
    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/owners-cache
        key: owners-${{ runner.os }}-${{ inputs.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: |
          owners-${{ runner.os }}-${{ inputs.shard }}-
          owners-${{ runner.os }}-
    - id: gate
      name: Gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base }}
        SHARD: ${{ inputs.shard }}
      run: |
        export OWNERS_CACHE="$RUNNER_TEMP/owners-cache"
        result="$RUNNER_TEMP/owners-result-${SHARD%/*}.json"
        echo "result=$result" >>"$GITHUB_OUTPUT"
        owners gate ${BASE:+--base "$BASE"} --shard "$SHARD" --format github --format json --output "$result"
    # Saved after a failure too, since the next push will need the same base results.
    - if: ${{ !cancelled() && steps.cache.outputs.cache-primary-key }}
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/owners-cache
        key: ${{ steps.cache.outputs.cache-primary-key }}
