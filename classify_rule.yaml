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
      - internal/export/
      - internal/ownership/
      - internal/prune/
      - internal/who/
      - owners/

ascend@owners:
  src:
    release:
      - kernels/examples/repeat_interleave/
      - kernels/examples/sliding_window/
      - kernels/internal/operator/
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
