// Matmul and REGIST_MATMUL_OBJ. Both depend on whether ASCENDC_CUBE_ONLY is defined when this file is first included.
#pragma once

#include "owners/matmul/matmul.h"

namespace owners::mm {

// Register takes objects, each followed by its tiling, which may be a void*. It returns whether a cube core does
// nothing but serve them.
template <typename First>
bool Register(uint8_t place, First& object) {
  object.Register(place, nullptr);
  return !First::enableMixDualMaster;
}
template <typename First, typename... Rest>
bool Register(uint8_t place, First& object, const void* tiling, Rest&&... rest) {
  object.Register(place, static_cast<const TCubeTiling*>(tiling));
  if constexpr (sizeof...(rest) > 0) Register(place + 1, rest...);
  return !First::enableMixDualMaster;
}

}  // namespace owners::mm

namespace AscendC {

template <OWNERS_MATMUL_PARAMETERS>
#ifdef ASCENDC_CUBE_ONLY
using Matmul = MatmulImpl<A, B, C, Bias, kTiling, Callbacks, Policy>;
#define REGIST_MATMUL_OBJ(pipe, workspace, ...) \
  if (::owners::mm::Register(0, __VA_ARGS__); g_coreType == ::AscendC::AIV) return
#else
using Matmul = MatmulClient<A, B, C, Bias, kTiling, Callbacks, Policy>;
// A client's calls run in its own thread, so the cube core has nothing to serve.
#define REGIST_MATMUL_OBJ(pipe, workspace, ...) \
  if (::owners::mm::Register(0, __VA_ARGS__) && g_coreType == ::AscendC::AIC) return;
#endif

}  // namespace AscendC

#define REGIST_MATMUL_OBJ_STATIC REGIST_MATMUL_OBJ
#define REGIST_CUBE_OBJ REGIST_MATMUL_OBJ
