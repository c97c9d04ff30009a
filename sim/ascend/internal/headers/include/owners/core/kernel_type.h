// The kinds of core, and which of them a kernel runs on. A kernel for both is compiled once for each.
#pragma once

#include "owners/core/language.h"

enum KernelMetaType : uint8_t {
  KERNEL_TYPE_AIV_ONLY,
  KERNEL_TYPE_AIC_ONLY,
  KERNEL_TYPE_MIX_AIV_1_0,
  KERNEL_TYPE_MIX_AIC_1_0,
  KERNEL_TYPE_MIX_AIC_1_1,
  KERNEL_TYPE_MIX_AIC_1_2,
  KERNEL_TYPE_AICORE,
  KERNEL_TYPE_VECTORCORE,
  KERNEL_TYPE_MIX_AICORE,
  KERNEL_TYPE_MIX_VECTOR_CORE,
  KERNEL_TYPE_MAX,
};

namespace AscendC {
inline constexpr int32_t MIX = 0, AIC = 1, AIV = 2;
}

#ifdef __DAV_CUBE__
constexpr int32_t g_coreType = AscendC::AIC;
#else
constexpr int32_t g_coreType = AscendC::AIV;
#endif
#define ASCEND_IS_AIV constexpr(g_coreType == ::AscendC::AIV)
#define ASCEND_IS_AIC constexpr(g_coreType == ::AscendC::AIC)
#define ASC_IS_AIV ASCEND_IS_AIV
#define ASC_IS_AIC ASCEND_IS_AIC
#define ASCEND_IS_NOT_AIV constexpr(g_coreType != ::AscendC::AIV)
#define ASCEND_IS_NOT_AIC constexpr(g_coreType != ::AscendC::AIC)

// These three set the type of the launch. Package build looks for the first two in an object file, to learn whether the
// source needs a build for cube cores. The third is for a mark that speaks of one kernel of the file only.
extern "C" {
void owners_declare_cube_kernel(KernelMetaType type);
void owners_declare_vector_kernel(KernelMetaType type);
void owners_mark_vector_kernel();
}

namespace owners {

constexpr bool HasCube(KernelMetaType type) {
  return type == KERNEL_TYPE_AIC_ONLY || (type >= KERNEL_TYPE_MIX_AIC_1_0 && type <= KERNEL_TYPE_MIX_AIC_1_2);
}

template <KernelMetaType type>
void DeclareKernelType() {
  if constexpr (HasCube(type)) {
    owners_declare_cube_kernel(type);
  } else {
    owners_declare_vector_kernel(type);
  }
}

template <int cubes, int vectors>
void DeclareMix() {
  if constexpr (cubes == 0) {
    owners_mark_vector_kernel();
  } else {
    DeclareKernelType<KernelMetaType(KERNEL_TYPE_MIX_AIC_1_0 + vectors)>();
  }
}

}  // namespace owners

// Package dialect puts this at the start of a kernel that is marked __mix__, __cube__ or __vector__.
#define OWNERS_MIX(cubes, vectors) ::owners::DeclareMix<cubes, vectors>()

// Some kernels write no semicolon after these.
#define KERNEL_TASK_TYPE_DEFAULT(type) ::owners::DeclareKernelType<type>();
#define KERNEL_TASK_TYPE(key, type) \
  (TILING_KEY_IS(key) ? (::owners::DeclareKernelType<type>(), ::owners::KeepKernelType()) : void());
