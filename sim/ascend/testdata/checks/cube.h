// A product on the cube unit, step by step, so that a scenario can change one step.
#pragma once

#include "common.h"

constexpr bool kNewChip = __NPU_ARCH__ == 3510;
using owners::Site;

// The elements of the two matrices, which every type holds exactly, and those of their product.
inline int Left(uint32_t row, uint32_t i) { return int((row * 5 + i * 3 + row * i / 7) % 7) - 3; }
inline int Right(uint32_t i, uint32_t column) { return int((i * 2 + column * 7 + i * column / 5) % 5) - 2; }
inline int Sum(uint32_t row, uint32_t column, uint32_t k) {
  int sum = 0;
  for (uint32_t i = 0; i < k; i++) sum += Left(row, i) * Right(i, column);
  return sum;
}

// Matrix returns new global memory, row after row.
template <typename T, typename Element>
GlobalTensor<T> Matrix(uint32_t rows, uint32_t columns, Element element, Site site = Site::Here()) {
  const owners::Unwatched unwatched;
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(
      reinterpret_cast<T*>(owners::AllocateGlobal(owners::BytesOf<T>(rows * columns), "gm", site)->data));
  for (uint32_t i = 0; i < rows * columns; i++)
    owners::num::SetElement(tensor.Data(), i, T(element(i / columns, i % columns)));
  return tensor;
}

template <typename T>
GlobalTensor<T> Zeros(uint32_t count) {
  return Matrix<T>(1, count, [](int, int) { return 0; });
}

template <typename Holds>
bool ForAll(uint32_t rows, uint32_t columns, Holds holds) {
  for (uint32_t i = 0; i < rows * columns; i++) {
    if (!holds(i / columns, i % columns)) return false;
  }
  return true;
}

template <typename T>
struct Product {
  using S = typename GetMmDstType<T>::Type;
  static constexpr uint32_t kWidth = owners::CountOf<T>(32), kRoom = owners::CountOf<T>(32 << 10);

  uint16_t m, n, k;
  uint16_t high = DivCeil(m, 16), wide = DivCeil(n, 16), deep = DivCeil(k, kWidth);
  LocalTensor<T> a1{TPosition::A1, 0, kRoom}, b1{TPosition::B1, 32 << 10, kRoom};
  LocalTensor<T> a2{TPosition::A2, 0, kRoom}, b2{TPosition::B2, 0, kRoom};
  LocalTensor<S> c{TPosition::CO1, 0, 8 << 10};
  GlobalTensor<S> out = Zeros<S>(m * n);
  MmadParams params{m, n, k, 0, false, true};
  FixpipeParamsV220 drain{n, m, uint16_t(high * 16), n, false};

  // Copies of 4-bit elements count bytes.
  static void ToL1(const LocalTensor<T>& to, const GlobalTensor<T>& from, uint16_t rows, uint16_t columns,
                   uint16_t height) {
    const uint16_t length = kWidth == 64 ? columns / 2 : columns;
    DataCopy(to, from, Nd2NzParams(1, rows, length, 0, length, height, 1, 0));
  }
  void CopyA() { ToL1(a1, Matrix<T>(m, k, Left), m, k, high * 16); }
  // B lies column after column, so that no load has to transpose it.
  void CopyB() {
    ToL1(b1, Matrix<T>(n, k, [](int column, int i) { return Right(i, column); }), n, k, wide * 16);
  }
  void LoadA(Site site = Site::Here()) {
    if (kNewChip) return LoadData(a2, a1, LoadData2DParamsV2(0, 0, high, deep, high, high, false, 0), site);
    for (uint16_t i = 0; i < high; i++)
      LoadData(a2[i * deep * 16 * kWidth], a1, LoadData2DParams(i, deep, high, 0, 0, false, 0), site);
  }
  void LoadB() { LoadData(b2, b1, LoadData2DParams(0, wide * deep, 1, 0, 0, false, 0)); }

  void Copy() {
    CopyA();
    CopyB();
    Pass<HardEvent::MTE2_MTE1>();
  }
  void Load() {
    Copy();
    LoadA();
    LoadB();
    Pass<HardEvent::MTE1_M>();
  }
  void Multiply() {
    PipeBarrier<PIPE_ALL>();
    Mmad(c, a2, b2, params);
    Pass<HardEvent::M_FIX>();
  }
  void Compute() {
    Load();
    Multiply();
  }
  bool Gives(int times = 1) const {
    return ForAll(m, n,
                  [&](int row, int column) { return Peek(out, row * n + column) == times * Sum(row, column, k); });
  }
  bool Finish() {
    Multiply();
    Fixpipe(out, c, drain);
    return Gives();
  }
};

#define ON_THE_CUBE KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIC_ONLY)
