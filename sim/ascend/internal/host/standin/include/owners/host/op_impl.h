// The registry of each operator's infershape and tiling functions.
#pragma once

#include "owners/host/attribute.h"
#include "owners/host/context.h"

namespace gert {

enum class TilingPlacement { TILING_ON_HOST, TILING_ON_AICPU };

struct OpImplKernelRegistry {
  using InferShapeKernelFunc = ge::graphStatus (*)(InferShapeContext*);
  using InferShapeRangeKernelFunc = ge::graphStatus (*)(InferShapeRangeContext*);
  using InferDataTypeKernelFunc = ge::graphStatus (*)(InferDataTypeContext*);
  using TilingKernelFunc = ge::graphStatus (*)(TilingContext*);
  using TilingParseFunc = ge::graphStatus (*)(TilingParseContext*);
  using KernelFunc = ge::graphStatus (*)(KernelContext*);
};

class OpImplRegisterV2 : public OpImplKernelRegistry {
 public:
  explicit OpImplRegisterV2(const char* type) : type_(type) {}
  OpImplRegisterV2& InferShape(InferShapeKernelFunc function);
  OpImplRegisterV2& InferDataType(InferDataTypeKernelFunc function);
  OpImplRegisterV2& Tiling(TilingKernelFunc function, size_t maxBytes = 0);
  template <typename T>
  OpImplRegisterV2& TilingParse(TilingParseFunc function) {
    return Parse(function, []() -> void* { return new T(); });
  }
  template <typename T>
  OpImplRegisterV2& TilingParse(KernelFunc function) {
    return TilingParse<T>(reinterpret_cast<TilingParseFunc>(function));
  }
  OpImplRegisterV2& InputsDataDependency(std::initializer_list<int32_t> ports);
  OpImplRegisterV2& TilingInputsDataDependency(std::initializer_list<int32_t> ports,
                                               std::initializer_list<TilingPlacement> = {}) {
    return InputsDataDependency(ports);
  }
  // A private attribute follows those of the definition.
  OpImplRegisterV2& PrivateAttr(const char* name, const owners::host::Attribute& value);

  // These serve graphs, and have no part in one call.
  OpImplRegisterV2& InferShapeRange(InferShapeRangeKernelFunc) { return *this; }
  OpImplRegisterV2& InferOutDataTypeSameWithFirstInput() { return *this; }
  OpImplRegisterV2& OutputShapeDependOnCompute(std::initializer_list<int32_t>) { return *this; }
  OpImplRegisterV2& HostInputs(std::initializer_list<int32_t>) { return *this; }
  OpImplRegisterV2& GenSimplifiedKey(ge::graphStatus (*)(TilingContext*, char*)) { return *this; }

 private:
  OpImplRegisterV2& Parse(TilingParseFunc function, void* (*create)());

  const char* type_;
};

}  // namespace gert

#define OWNERS_JOIN_EXPANDED(a, b) a##b
#define OWNERS_JOIN(a, b) OWNERS_JOIN_EXPANDED(a, b)
#define OWNERS_UNIQUE(prefix) OWNERS_JOIN(prefix, __COUNTER__)

#define VAR_UNUSED __attribute__((unused))
#define FMK_FUNC_HOST_VISIBILITY
#define FMK_FUNC_DEV_VISIBILITY

#define IMPL_OP(type) static ::gert::OpImplRegisterV2 OWNERS_UNIQUE(ownersImpl) = ::gert::OpImplRegisterV2(#type)
#define IMPL_OP_OPTILING(type) IMPL_OP(type)
#define IMPL_OP_INFERSHAPE(type) IMPL_OP(type)
// The same tiling can also run on the device's CPU.
#define DEVICE_IMPL_OP_OPTILING(type) IMPL_OP(type)
