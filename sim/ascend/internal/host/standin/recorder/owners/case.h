// The helpers of tests that describe a call in one TilingContextPara. Of the platform and the compile
// info that a test invents, only the chip's name is kept.
#pragma once

#include "owners_host.h"

namespace owners::host {

struct AnyValue {
  template <typename T>
  static AnyValue CreateFrom(const T& value) {
    return {value};
  }

  Attribute value;
};

// ChipAmong returns the first of a test's platform arguments, if that is a name.
inline std::string ChipAmong() { return ""; }
template <typename First, typename... Rest>
std::string ChipAmong(const First& first, const Rest&...) {
  if constexpr (std::is_convertible_v<First, std::string>) return first;
  return "";
}

}  // namespace owners::host

// Each repository has the class in a namespace of its own.
namespace Ops {
namespace NN {
using owners::host::AnyValue;
}
namespace Math {
using owners::host::AnyValue;
}
namespace Cv {
using owners::host::AnyValue;
}
namespace Transformer {
using owners::host::AnyValue;
}
}  // namespace Ops
using ge::AscendString;

namespace gert {

struct TilingContextPara {
  struct TensorDescription {
    TensorDescription(const StorageShape& shape, ge::DataType type, ge::Format format, bool isConst = false,
                      void* values = nullptr, ge::Format origin = ge::FORMAT_RESERVED)
        : shape_(shape), dtype_(type), format_(format), originFormat_(origin), isConst_(isConst), constValue_(values) {}

    StorageShape shape_;
    ge::DataType dtype_;
    ge::Format format_, originFormat_;
    bool isConst_;
    void* constValue_;
    Stride stride_;
    bool hasStride_ = false;
  };

  struct OpAttr {
    OpAttr(const std::string& name, const owners::host::AnyValue& value) : attrName_(name), attr_(value) {}

    std::string attrName_;
    owners::host::AnyValue attr_;
  };

  using Tensors = const std::vector<TensorDescription>&;
  using Attributes = const std::vector<OpAttr>&;
  using Counts = const std::vector<uint32_t>&;

  template <typename... Platform>
  TilingContextPara(const std::string& type, Tensors inputs, Tensors outputs, Attributes attributes, Counts inputCounts,
                    Counts outputCounts, const void* = nullptr, const Platform&... platform)
      : opName_(type),
        inputTensorDesc_(inputs),
        outputTensorDesc_(outputs),
        attrs_(attributes),
        inputInstanceNum_(inputCounts),
        outputInstanceNum_(outputCounts),
        socVersion_(owners::host::ChipAmong(platform...)) {}
  template <typename... Platform>
  TilingContextPara(const std::string& type, Tensors inputs, Tensors outputs, Counts inputCounts, Counts outputCounts,
                    const void* = nullptr, const Platform&... platform)
      : opName_(type),
        inputTensorDesc_(inputs),
        outputTensorDesc_(outputs),
        inputInstanceNum_(inputCounts),
        outputInstanceNum_(outputCounts),
        socVersion_(owners::host::ChipAmong(platform...)) {}
  template <typename... Platform>
  TilingContextPara(const std::string& type, Tensors inputs, Tensors outputs, Attributes attributes,
                    const void* = nullptr, const Platform&... platform)
      : opName_(type),
        inputTensorDesc_(inputs),
        outputTensorDesc_(outputs),
        attrs_(attributes),
        socVersion_(owners::host::ChipAmong(platform...)) {}
  template <typename... Platform>
  TilingContextPara(const std::string& type, Tensors inputs, Tensors outputs, const void* = nullptr, uint64_t = 0,
                    const Platform&...)
      : opName_(type), inputTensorDesc_(inputs), outputTensorDesc_(outputs) {}

  std::string opName_;
  std::vector<TensorDescription> inputTensorDesc_, outputTensorDesc_;
  std::vector<OpAttr> attrs_;
  std::vector<uint32_t> inputInstanceNum_, outputInstanceNum_;
  std::string socVersion_;
  // Tests set these, to no effect.
  std::string socInfoString_;
  uint64_t coreNum_ = 0, ubSize_ = 0, tilingDataSize_ = 0;
  int32_t deterministicInfo_ = 0;
  void* compileInfo_ = nullptr;
};

// Tests of infershape are not run, but they share their headers with those of the tiling.
struct InfershapeContextPara {
  struct TensorDescription : TilingContextPara::TensorDescription {
    using TilingContextPara::TensorDescription::TensorDescription;
  };
};

}  // namespace gert

struct TilingInfo {
  int64_t tilingKey = -1;
  std::vector<int64_t> workspaceSizes;
  std::unique_ptr<uint8_t[]> tilingData;
  size_t tilingDataSize = 0, blockNum = 0;
};

inline const std::string EMPTY_EXPECT_TILING_DATA = "EMPTY_EXPECT_TILING_DATA";

void ExecuteTestCase(const gert::TilingContextPara& call, ge::graphStatus expected = ge::GRAPH_FAILED, uint64_t key = 0,
                     const std::string& data = "", const std::vector<size_t>& workspaces = {}, uint64_t skipped = 0,
                     bool hashed = false);
inline void ExecuteTestCase(const gert::TilingContextPara& call, ge::graphStatus expected, uint64_t,
                            const std::vector<size_t>&) {
  ExecuteTestCase(call, expected);
}
inline void ExecuteTestCaseForEle(const gert::TilingContextPara& call, ge::graphStatus expected, bool, uint64_t, bool,
                                  const std::string&, const std::vector<size_t>&) {
  ExecuteTestCase(call, expected);
}
bool ExecuteTiling(const gert::TilingContextPara& call, TilingInfo& result);
