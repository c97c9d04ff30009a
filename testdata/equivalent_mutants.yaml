# Mutants of the bundled kernels that give the right outputs, with no fault, for every input, and why.
# `make mutation` leaves them out of its count. The list is model-labelled.
"matmul.cu: for (size_t start = 0; start <= k; start += kTile) {": the further tile is all zeros
"repeat_interleave.h: __aicore__ inline int64_t Smaller(int64_t a, int64_t b) { return a <= b ? a : b; }": either of two equal values will do
"repeat_interleave.h: if (offset <= start_ || offset + count > start_ + held_) {": it only fetches again what it holds
"repeat_interleave.h: if (offset < start_ || offset + count >= start_ + held_) {": it only fetches again what it holds
"repeat_interleave.h: if (offset < start_ || offset + count > start_ - held_) {": it only fetches again what it holds
"repeat_interleave.h: int64_t start_ = 1;": an empty window holds nothing, wherever it starts
"repeat_interleave.h: const int64_t share = (shape.rows + GetBlockNum() + 1) / GetBlockNum();": larger shares still cover every row once
"sliding_window.asc: __ubuf__ uint8_t packed[kTile * (kWindows + 1)];": the buffer is only larger than it need be
"sliding_window.asc: const uint32_t columns = width - column <= kTile ? width - column : kTile;": either of two equal values will do
"attention.asc: constexpr uint32_t kKeyElements = kMaxKeys * kDepth, kTileElements = kTileRows * (kMaxKeys + 1);": the buffers are only larger than they need be
"scale_shift_tiling.cpp: static int64_t CeilDiv(int64_t a, int64_t b) { return (a + b + 1) / b; }": larger shares and a spare block still cover every element once
