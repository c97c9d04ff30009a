target: ascend
arch: ascend950
source: op_kernel/repeat_interleave.cpp
entry: repeat_interleave
auto_sync: false
timeout: 10s
cases:
  - name: zero_on_last_row
    tiling_key: 2
    args:
      - {name: x, dtype: float32, shape: [3, 2], values: [[1, 2], [3, 4], [5, 6]]}
      - {name: repeats, dtype: int32, values: [2, 1, 0]}
      - {name: y, dtype: float32, shape: [3, 2], expect: {values: [[1, 2], [1, 2], [3, 4]]}}
      - {name: tiling, struct: RepeatInterleaveTiling, fields: {rows: 3, width: 2, tile: 8}}

  - name: shapes
    count: 40
    generate:
      dtype: [float32, float16]
      cores: {min: 1, max: 4}
      tile: [32, 160]
      rows: {min: 1, max: 9}
      width: {min: 1, max: 200, tile: =tile}
      same: [false, true]
      drawn: {min: 0, max: 5, length: =rows}
      repeats: "=map(drawn, same ? drawn[0] : #)"
    blocks: =cores
    tiling_key: "=same ? 1 : 2"
    args:
      - {name: x, dtype: =dtype, shape: [=rows, =width]}
      - {name: repeats, dtype: int32, values: =repeats}
      - name: y
        dtype: =dtype
        shape: [=sum(repeats), =width]
        expect: {reference: reference.cpp, args: [x, repeats, y, =rows, =width], rtol: 0, atol: 0}
      - name: tiling
        struct: RepeatInterleaveTiling
        fields: {rows: =rows, width: =width, sameRepeats: "=drawn[0]", tile: =tile}
