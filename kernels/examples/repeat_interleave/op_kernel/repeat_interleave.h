// Short rows would cost one copy to global memory each, so they are packed back to back in UB with
// unaligned register stores, and leave a whole tile at a time.
#pragma once

#include "kernel_operator.h"
#include "tiling.h"

namespace interleave {

using namespace AscendC;

constexpr int kBuffers = 2;
constexpr int64_t kRegisterBytes = 256;

__aicore__ inline int64_t Smaller(int64_t a, int64_t b) { return a < b ? a : b; }

// Window keeps a stretch of x in UB.
template <typename T>
class Window {
 public:
  __aicore__ Window(TPipe& pipe, GM_ADDR x, int64_t end, int64_t tile) : end_(end), tile_(tile) {
    x_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(x));
    pipe.InitBuffer(queue_, kBuffers, tile * sizeof(T));
  }

  // At returns the place in UB of `count` elements of x, which it fetches if need be.
  __aicore__ __ubuf__ T* At(int64_t offset, int64_t count) {
    if (offset < start_ || offset + count > start_ + held_) {
      Close();
      start_ = offset;
      held_ = Smaller(tile_, end_ - offset);
      LocalTensor<T> fresh = queue_.template AllocTensor<T>();
      const DataCopyExtParams copy{1, static_cast<uint32_t>(held_ * sizeof(T)), 0, 0, 0};
      DataCopyPad(fresh, x_[start_], copy, DataCopyPadExtParams<T>{});
      queue_.EnQue(fresh);
      buffer_ = queue_.template DeQue<T>();
    }
    return reinterpret_cast<__ubuf__ T*>(buffer_.GetPhyAddr()) + (offset - start_);
  }

  __aicore__ void Close() {
    if (held_ > 0) {
      queue_.FreeTensor(buffer_);
    }
  }

 private:
  GlobalTensor<T> x_;
  TQue<TPosition::VECIN, kBuffers> queue_;
  LocalTensor<T> buffer_;
  const int64_t end_;
  const int64_t tile_;
  int64_t start_ = 0;
  int64_t held_ = 0;
};

// Packer gathers the next elements of y in UB.
template <typename T>
class Packer {
 public:
  __aicore__ Packer(TPipe& pipe, GM_ADDR y, int64_t start, int64_t tile) : written_(start), tile_(tile) {
    y_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(y));
    pipe.InitBuffer(queue_, kBuffers, tile * sizeof(T));
  }

  // Room is the most that one call of Append takes.
  __aicore__ int64_t Room() const { return Smaller(kRegisterBytes / sizeof(T), tile_ - filled_); }

  __aicore__ void Append(__ubuf__ T* from, int64_t count) {
    if (filled_ == 0) {
      buffer_ = queue_.template AllocTensor<T>();
    }
    __ubuf__ T* to = reinterpret_cast<__ubuf__ T*>(buffer_.GetPhyAddr()) + filled_;
    __VEC_SCOPE__ {
      Reg::RegTensor<T> piece;
      Reg::UnalignRegForLoad loadCarry;
      Reg::UnalignRegForStore storeCarry;
      Reg::LoadUnAlignPre(loadCarry, from);
      Reg::LoadUnAlign(piece, loadCarry, from);
      Reg::StoreUnAlign(to, piece, storeCarry, count);
      Reg::StoreUnAlignPost(to, storeCarry, 0);
    }
    filled_ += count;
    if (filled_ >= tile_) {
      Flush();
    }
  }

  __aicore__ void Flush() {
    if (filled_ == 0) {
      return;
    }
    queue_.EnQue(buffer_);
    LocalTensor<T> packed = queue_.template DeQue<T>();
    DataCopyPad(y_[written_], packed, DataCopyExtParams{1, static_cast<uint32_t>(filled_ * sizeof(T)), 0, 0, 0});
    queue_.FreeTensor(packed);
    written_ += filled_;
    filled_ = 0;
  }

 private:
  GlobalTensor<T> y_;
  TQue<TPosition::VECOUT, kBuffers> queue_;
  LocalTensor<T> buffer_;
  int64_t written_;
  const int64_t tile_;
  int64_t filled_ = 0;
};

// RepeatRows does this core's share of the rows. The last cores may get fewer, or none.
template <typename T, typename RepeatsOf>
__aicore__ void RepeatRows(TPipe& pipe, GM_ADDR x, GM_ADDR y, const RepeatInterleaveTiling& shape,
                           RepeatsOf repeatsOf) {
  const int64_t share = (shape.rows + GetBlockNum() - 1) / GetBlockNum();
  const int64_t first = Smaller(GetBlockIdx() * share, shape.rows);
  const int64_t last = Smaller(first + share, shape.rows);
  int64_t rowsBefore = 0;
  for (int64_t row = 0; row < first; ++row) {
    rowsBefore += repeatsOf(row);
  }

  Window<T> window(pipe, x, last * shape.width, shape.tile);
  Packer<T> packer(pipe, y, rowsBefore * shape.width, shape.tile);
  for (int64_t row = first; row < last; ++row) {
    for (int64_t copies = repeatsOf(row); copies > 0; --copies) {
      for (int64_t done = 0; done < shape.width;) {
        const int64_t count = Smaller(shape.width - done, packer.Room());
        packer.Append(window.At(row * shape.width + done, count), count);
        done += count;
      }
    }
  }
  packer.Flush();
  window.Close();
}

}  // namespace interleave
