target: ascend
arch: ascend950
source: attention.asc
entry: attention
auto_sync: true
timeout: 10s
# The tolerance allows for the weights, which the kernel rounds to half.
cases:
  # These scores overflow exp unless the largest of a row is taken off.
  - name: large_scores
    args:
      - {name: q, dtype: float16, shape: [64, 64], range: [3, 5]}
      - {name: k, dtype: float16, shape: [128, 64], range: [3, 5]}
      - {name: v, dtype: float16, shape: [128, 64], range: [-1, 1]}
      - {name: out, dtype: float32, shape: [64, 64], expect: {reference: reference.cpp, atol: 1e-3}}
      - {name: queries, dtype: uint32, value: 64}
      - {name: keys, dtype: uint32, value: 128}

  - name: lengths
    count: 12
    generate:
      queries: {min: 1, max: 150, tile: 32}
      keys: {min: 1, max: 128, tile: 16}
      blocks: [1, 2, 4]
    blocks: =blocks
    args:
      - {name: q, dtype: float16, shape: [=queries, 64], range: [-2, 2]}
      - {name: k, dtype: float16, shape: [=keys, 64], range: [-2, 2]}
      - {name: v, dtype: float16, shape: [=keys, 64], range: [-1, 1]}
      - {name: out, dtype: float32, shape: [=queries, 64], expect: {reference: reference.cpp, atol: 1e-3}}
      - {name: queries, dtype: uint32, value: =queries}
      - {name: keys, dtype: uint32, value: =keys}
