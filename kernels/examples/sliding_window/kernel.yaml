target: ascend
arch: ascend950
source: sliding_window.asc
entry: sliding_window
auto_sync: false
timeout: 10s
cases:
  - name: one_register
    args:
      - {name: x, dtype: uint8, shape: [287], range: [0, 255]}
      - {name: y, dtype: uint8, shape: [32, 256], expect: {reference: reference.cpp}}
      - {name: width, dtype: uint32, value: 256}

  # One core with whole tiles fills both buffers to their last byte.
  - name: full_buffers
    args:
      - {name: x, dtype: uint8, shape: [1055], range: [0, 255]}
      - {name: y, dtype: uint8, shape: [32, 1024], expect: {reference: reference.cpp}}
      - {name: width, dtype: uint32, value: 1024}

  - name: widths
    count: 20
    generate:
      width: {min: 1, max: 1100, tile: 256}
      blocks: [1, 3, 8]
    blocks: =blocks
    args:
      - {name: x, dtype: uint8, shape: [=width + 31], range: [0, 255]}
      - {name: y, dtype: uint8, shape: [32, =width], expect: {reference: reference.cpp}}
      - {name: width, dtype: uint32, value: =width}
