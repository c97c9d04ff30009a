core@owners:
  src:
    release:
      - .ci/
      - cmd/
      - finding/
      - internal/
      - kernels/
      - scripts/
      - sim/
      - Makefile
      - go.mod
      - go.sum
    unrelease:
      - docs/
      - testdata/

ownership@owners:
  src:
    release:
      - gitscan/
      - internal/command/export/
      - internal/repo/ownership/
      - internal/command/prune/
      - internal/command/who/
      - owners/

ascend@owners:
  src:
    release:
      - kernels/examples/attention/
      - kernels/examples/repeat_interleave/
      - kernels/examples/scale_shift/
      - kernels/examples/sliding_window/
      - internal/cann/
      - sim/ascend/

gpu@owners:
  src:
    release:
      - kernels/examples/matmul/
      - kernels/examples/matmul_hip/
      - sim/amdgpu/
      - sim/cuda/
      - sim/internal/gap/
      - sim/internal/gpuheaders/
