target: cuda
source: matmul.cu
entry: matmul
cases:
  - name: two_by_two
    block: [16, 16]
    args:
      - {name: a, dtype: float32, shape: [2, 3], values: [1, 2, 3, 4, 5, 6]}
      - {name: b, dtype: float32, shape: [3, 2], values: [7, 8, 9, 10, 11, 12]}
      - {name: c, dtype: float32, shape: [2, 2], expect: {values: [58, 64, 139, 154]}}
      - {name: m, dtype: int32, value: 2}
      - {name: k, dtype: int32, value: 3}
      - {name: n, dtype: int32, value: 2}
  - name: shapes
    generate:
      m: {min: 1, max: 50, tile: 16}
      k: {min: 0, max: 50, tile: 16}
      n: {min: 1, max: 50, tile: 16}
    count: 24
    grid: ["=ceil_div(n, 16)", "=ceil_div(m, 16)"]
    block: [16, 16]
    args:
      - {name: a, dtype: float32, shape: [=m, =k]}
      - {name: b, dtype: float32, shape: [=k, =n]}
      - {name: c, dtype: float32, shape: [=m, =n], expect: {reference: reference.cpp}}
      - {name: m, dtype: int32, value: =m}
      - {name: k, dtype: int32, value: =k}
      - {name: n, dtype: int32, value: =n}
