// The warp matrix functions. CUDA does not say which lane holds which element; here a fragment is
// a row of the tiles that mma.sync takes.
#pragma once

#include <utility>

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#ifdef __CUDA__
namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };
namespace precision {
struct tf32;
}

}  // namespace wmma
}  // namespace nvcuda

namespace owners {

template <class T>
using WmmaElement = std::conditional_t<std::is_same<T, nvcuda::wmma::precision::tf32>::value, float, T>;

// Says where the elements of a fragment lie in its matrix.
template <class Use, int kM, int kN, int kK, class T>
struct WmmaLayout {
  static constexpr bool kIsA = std::is_same<Use, nvcuda::wmma::matrix_a>::value;
  static constexpr bool kIsB = std::is_same<Use, nvcuda::wmma::matrix_b>::value;
  // A tile is 16 or 8 high and 8 wide, so an 8 by 32 product is computed as its transpose.
  static constexpr bool kSwapped = kM == 8 && kN == 32;
  static constexpr int kHeight = kSwapped ? kN : kM, kWidth = kSwapped ? kM : kN, kTileHeight = kHeight == 8 ? 8 : 16;
  static constexpr int kCount = (kIsA ? kM * kK : kIsB ? kK * kN : kM * kN) / 32;
  static constexpr int kPacked = sizeof(WmmaElement<T>) < 4 ? 4 / sizeof(WmmaElement<T>) : 1;

  struct Place {
    int row, column;
  };

  // The place of element i in the first lane.
  static constexpr Place First(int i) {
    if (!kIsA && !kIsB) {
      const int tile = i / (kTileHeight / 4), down = kHeight / kTileHeight;
      const int row = tile % down * kTileHeight + i % (kTileHeight / 4) / 2 * 8, column = tile / down * 8 + i % 2;
      return kSwapped ? Place{column, row} : Place{row, column};
    }
    const int lines = kIsA != kSwapped ? kTileHeight : 8, per_tile = lines * kK / 32, word = i % per_tile / kPacked;
    const int line = i / per_tile * lines + word % (lines / 8) * 8, k = word / (lines / 8) * 4 * kPacked + i % kPacked;
    return kIsA ? Place{line, k} : Place{k, line};
  }

  // Calls move with each element of this lane and its place in memory, once the warp has met.
  template <class Element, class Memory, class Move, int... kIndex>
  static OWNERS_DEVICE void Transfer(Element* x, Memory* matrix, unsigned leading, bool by_rows, Move move,
                                     std::integer_sequence<int, kIndex...>) {
    if ((size_t(matrix) | leading * sizeof(Memory)) % 16 != 0)
      __assertfail("a matrix and its leading dimension are aligned to 16 bytes", "", 0, "", 1);
    const unsigned lane = __nvvm_read_ptx_sreg_laneid(), group = lane / 4, inner = lane % 4 * (kIsA || kIsB ? kPacked : 2);
    const size_t down = by_rows ? leading : 1, across = by_rows ? 1 : leading;
    matrix += kIsA || (!kIsB && !kSwapped) ? group * down + inner * across : inner * down + group * across;
    __syncwarp();
    (move(x[kIndex], matrix[std::integral_constant<int, First(kIndex).row>::value * down +
                            std::integral_constant<int, First(kIndex).column>::value * across]),
     ...);
    __syncwarp();
  }
};

struct WmmaLoad {
  template <class T>
  OWNERS_DEVICE void operator()(T& element, const T& memory) const {
    element = memory;
  }
};

struct WmmaStore {
  template <class T>
  OWNERS_DEVICE void operator()(const T& element, T& memory) const {
    memory = element;
  }
};

// One tile of each kind of product. The words are those of the fragments, and the last two arguments select the kind.
#define OWNERS_TILE(Factor, Sum, text, ...)                                                               \
  static OWNERS_DEVICE void MultiplyTile(unsigned* d, const unsigned* a, const unsigned* b, const unsigned* c,   \
                                         Factor*, Sum*) {                                                        \
    asm volatile("owners.mma.sync.aligned." text : __VA_ARGS__);                                                 \
  }
#define OWNERS_TWO(constraint, words) constraint(words[0]), constraint(words[1])
#define OWNERS_FOUR(constraint, words) OWNERS_TWO(constraint, words), constraint(words[2]), constraint(words[3])
#define OWNERS_FLOAT_TILE(Factor, text)                                                                          \
  OWNERS_TILE(Factor, float, text " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%10,%11,%12,%13};",                  \
              OWNERS_FOUR("=r", d) : OWNERS_FOUR("r", a), OWNERS_TWO("r", b), OWNERS_FOUR("r", c))
#define OWNERS_INTEGER_TILE(Factor, type)                                                                        \
  OWNERS_TILE(Factor, int, "m16n8k16.row.col.s32" type type ".s32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%7,%8,%9,%10};", \
              OWNERS_FOUR("=r", d) : OWNERS_TWO("r", a), "r"(b[0]), OWNERS_FOUR("r", c))
OWNERS_FLOAT_TILE(__half, "m16n8k16.row.col.f32.f16.f16.f32")
OWNERS_TILE(__half, __half, "m16n8k16.row.col.f16.f16.f16.f16 {%0,%1}, {%2,%3,%4,%5}, {%6,%7}, {%8,%9};",
            OWNERS_TWO("=r", d) : OWNERS_FOUR("r", a), OWNERS_TWO("r", b), OWNERS_TWO("r", c))
OWNERS_FLOAT_TILE(__nv_bfloat16, "m16n8k16.row.col.f32.bf16.bf16.f32")
OWNERS_FLOAT_TILE(nvcuda::wmma::precision::tf32, "m16n8k8.row.col.f32.tf32.tf32.f32")
OWNERS_INTEGER_TILE(signed char, ".s8")
OWNERS_INTEGER_TILE(unsigned char, ".u8")
OWNERS_TILE(double, double, "m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%4,%5};",
            OWNERS_TWO("=d", ((double*)d)) : "d"(*(double*)a), "d"(*(double*)b), OWNERS_TWO("d", ((double*)c)))

// The first architecture that multiplies factors of a type.
template <class T>
constexpr int kWmmaSince = std::is_same<T, __half>::value ? 700 : std::is_integral<T>::value ? 720 : 800;

// With no definition, a call to this ends the launch as unsupported.
__device__ void mma_sync_with_saturation();

}  // namespace owners

namespace nvcuda {
namespace wmma {

template <class Use, int kM, int kN, int kK, class T, class Order = void>
struct fragment {
  using Layout = owners::WmmaLayout<Use, kM, kN, kK, T>;
  using element_type = owners::WmmaElement<T>;
  using storage_element_type = element_type;
  enum { num_elements = Layout::kCount, num_storage_elements = num_elements };

  alignas(sizeof(element_type) < 4 ? 4 : sizeof(element_type)) element_type x[num_elements];
};

template <class Use, int kM, int kN, int kK, class T, class Order>
OWNERS_DEVICE void fill_fragment(fragment<Use, kM, kN, kK, T, Order>& f, const owners::WmmaElement<T>& value) {
  for (auto& element : f.x) element = value;
}

template <class Use, int kM, int kN, int kK, class T, class Order>
OWNERS_DEVICE void load_matrix_sync(fragment<Use, kM, kN, kK, T, Order>& f, const owners::WmmaElement<T>* matrix,
                                    unsigned leading,
                                    layout_t order = std::is_same<Order, col_major>::value ? mem_col_major : mem_row_major) {
  using Layout = owners::WmmaLayout<Use, kM, kN, kK, T>;
  Layout::Transfer(f.x, matrix, leading, order == mem_row_major, owners::WmmaLoad{},
                   std::make_integer_sequence<int, Layout::kCount>{});
}

template <int kM, int kN, int kK, class T>
OWNERS_DEVICE void store_matrix_sync(owners::WmmaElement<T>* matrix, const fragment<accumulator, kM, kN, kK, T>& f,
                                     unsigned leading, layout_t order) {
  using Layout = owners::WmmaLayout<accumulator, kM, kN, kK, T>;
  Layout::Transfer(f.x, matrix, leading, order == mem_row_major, owners::WmmaStore{},
                   std::make_integer_sequence<int, Layout::kCount>{});
}

template <int kM, int kN, int kK, class Factor, class Sum, class OrderA, class OrderB>
OWNERS_DEVICE void mma_sync(fragment<accumulator, kM, kN, kK, Sum>& d,
                            const fragment<matrix_a, kM, kN, kK, Factor, OrderA>& a,
                            const fragment<matrix_b, kM, kN, kK, Factor, OrderB>& b,
                            const fragment<accumulator, kM, kN, kK, Sum>& c, bool saturates = false) {
#ifdef __CUDA_ARCH__
  static_assert(__CUDA_ARCH__ >= owners::kWmmaSince<Factor>, "the arch has no tensor cores for factors of this type");
#endif
  if (saturates) owners::mma_sync_with_saturation();
  using Layout = owners::WmmaLayout<accumulator, kM, kN, kK, Sum>;
  constexpr int kDown = Layout::kHeight / Layout::kTileHeight, kAcross = Layout::kWidth / 8;
  constexpr int kLeftWords = (Layout::kSwapped ? sizeof b.x : sizeof a.x) / 4 / kDown;
  constexpr int kRightWords = (Layout::kSwapped ? sizeof a.x : sizeof b.x) / 4 / kAcross;
  constexpr int kSumWords = sizeof c.x / 4 / (kDown * kAcross);
  const auto* left = Layout::kSwapped ? (const unsigned*)b.x : (const unsigned*)a.x;
  const auto* right = Layout::kSwapped ? (const unsigned*)a.x : (const unsigned*)b.x;
  for (int tile = 0; tile < kDown * kAcross; ++tile) {
    owners::MultiplyTile((unsigned*)d.x + tile * kSumWords, left + tile % kDown * kLeftWords,
                         right + tile / kDown * kRightWords, (const unsigned*)c.x + tile * kSumWords, (Factor*)nullptr,
                         (Sum*)nullptr);
  }
}

OWNERS_PTX1(__float_to_tf32, "cvt.rna.tf32.f32", float, f, float, f)

}  // namespace wmma
}  // namespace nvcuda
#endif
