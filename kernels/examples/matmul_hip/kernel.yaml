# The CUDA example's source as HIP: its registers and occupancy on two chips, and its results.
target: amdgpu
arch: [gfx90a, gfx1100]
source: ../matmul/matmul.cu
entry: matmul
cases:
  - name: shapes
    generate:
      m: {min: 1, max: 50, tile: 16}
      k: {min: 0, max: 50, tile: 16}
      n: {min: 1, max: 50, tile: 16}
    count: 8
    grid: ["=ceil_div(n, 16)", "=ceil_div(m, 16)"]
    block: [16, 16]
    args:
      - {name: a, dtype: float32, shape: [=m, =k]}
      - {name: b, dtype: float32, shape: [=k, =n]}
      - {name: c, dtype: float32, shape: [=m, =n], expect: {reference: ../matmul/reference.cpp}}
      - {name: m, dtype: int32, value: =m}
      - {name: k, dtype: int32, value: =k}
      - {name: n, dtype: int32, value: =n}
