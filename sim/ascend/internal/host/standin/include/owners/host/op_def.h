// The builders with which a _def.cpp declares an operator. They only note what they are told.
#pragma once

#include <list>

#include "owners/host/graph.h"
#include "owners/host/op_impl.h"

namespace optiling {
using OP_CHECK_FUNC = ge::graphStatus (*)(const ge::Operator&, ge::AscendString&);
}

namespace ops {

enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class FollowType { ALL, DTYPE, FORMAT, SHAPE };
enum class DependScope { ALL, TILING };
enum class FormatCheckOption { DEFAULT, STRICT };
enum class HcclServerType { AICPU, AICORE, CCU };
enum class ScalarType { UINT64, INT64, UINT32, INT32, UINT16, INT16, UINT8, INT8, FLOAT32, FLOAT16 };

struct ScalarVar {
  template <typename T>
  ScalarVar(ScalarType, T number) : value(number) {}

  double value;
};

// OWNERS_IGNORED declares a setter that concerns only the vendor's packaging or graphs.
#define OWNERS_IGNORED(Class, name) \
  template <typename... Arguments>  \
  Class& name(Arguments&&...) {     \
    return *this;                   \
  }

struct OpParamDef {
  OpParamDef& ParamType(Option value) { return option = value, *this; }
  OpParamDef& DataType(const std::vector<ge::DataType>& values) { return types = values, crossTypes = false, *this; }
  OpParamDef& DataTypeList(const std::vector<ge::DataType>& values) { return types = values, crossTypes = true, *this; }
  OpParamDef& Format(const std::vector<ge::Format>& values) { return formats = values, crossFormats = false, *this; }
  OpParamDef& FormatList(const std::vector<ge::Format>& values) { return formats = values, crossFormats = true, *this; }
  OpParamDef& ValueDepend(Option, DependScope = DependScope::ALL) { return valueDependent = true, *this; }
  OpParamDef& OutputShapeDependOnCompute() { return shapeComputed = true, *this; }
  OpParamDef& InitValue(uint64_t value) { return initValues.assign(1, value), *this; }
  OpParamDef& InitValue(const ScalarVar& value) { return initValues.assign(1, value.value), *this; }
  OpParamDef& InitValue(const std::vector<ScalarVar>& values);
  OpParamDef& Follow(const char* input, FollowType what = FollowType::ALL);
  OpParamDef& UnknownShapeFormat(const std::vector<ge::Format>&) { return *this; }
  OpParamDef& UnknownShapeFormatList(const std::vector<ge::Format>&) { return *this; }
  OpParamDef& DataTypeForBinQuery(const std::vector<ge::DataType>&) { return *this; }
  OpParamDef& FormatForBinQuery(const std::vector<ge::Format>&) { return *this; }
  OWNERS_IGNORED(OpParamDef, AutoContiguous)
  OWNERS_IGNORED(OpParamDef, IgnoreContiguous)
  OWNERS_IGNORED(OpParamDef, Scalar)
  OWNERS_IGNORED(OpParamDef, ScalarList)
  OWNERS_IGNORED(OpParamDef, To)
  OWNERS_IGNORED(OpParamDef, Version)
  OWNERS_IGNORED(OpParamDef, Comment)

  std::string name, typesFrom, formatsFrom, shapeFrom;
  Option option = IGNORE;
  std::vector<ge::DataType> types;
  std::vector<ge::Format> formats;
  // There is one initial value, or one for each of the types.
  std::vector<double> initValues;
  bool crossTypes = false, crossFormats = false, valueDependent = false, shapeComputed = false;
};

struct OpAttrDef {
  OpAttrDef& AttrType(Option value) { return required = value == REQUIRED, *this; }
  OpAttrDef& Int(int64_t number = 0) { return value = number, *this; }
  OpAttrDef& Float(float number = 0) { return value = number, *this; }
  OpAttrDef& Bool(bool truth = false) { return value = truth, *this; }
  OpAttrDef& String(const char* text = "") { return value = text, *this; }
  OpAttrDef& ListInt(const std::vector<int64_t>& values = {}) { return value = values, *this; }
  OpAttrDef& ListFloat(const std::vector<float>& values = {}) { return value = values, *this; }
  OpAttrDef& ListBool(const std::vector<bool>& values = {}) { return value = values, *this; }
  OpAttrDef& ListListInt(const std::vector<std::vector<int64_t>>& rows = {}) { return value = rows, *this; }
  OWNERS_IGNORED(OpAttrDef, Version)
  OWNERS_IGNORED(OpAttrDef, Comment)

  std::string name;
  bool required = true;
  // A definition may leave the type out.
  owners::host::Attribute value = 0;
};

// Ports holds the inputs and outputs of a definition, or those that one chip declares again.
struct Ports {
  Ports();
  Ports(const Ports&);
  Ports& operator=(const Ports&);
  ~Ports();
  OpParamDef& Input(const char* name);
  OpParamDef& Output(const char* name);

  std::list<OpParamDef> inputs, outputs;
};

struct OpAICoreConfig : Ports {
  OpAICoreConfig() = default;
  OpAICoreConfig(const char*) {}
  OpAICoreConfig& ExtendCfgInfo(const char* key, const char* value);
  OWNERS_IGNORED(OpAICoreConfig, DynamicCompileStaticFlag)
  OWNERS_IGNORED(OpAICoreConfig, DynamicFormatFlag)
  OWNERS_IGNORED(OpAICoreConfig, DynamicRankSupportFlag)
  OWNERS_IGNORED(OpAICoreConfig, DynamicShapeSupportFlag)
  OWNERS_IGNORED(OpAICoreConfig, NeedCheckSupportFlag)
  OWNERS_IGNORED(OpAICoreConfig, PrecisionReduceFlag)

  std::map<std::string, std::string> settings;
};

struct OpAICoreDef {
  OpAICoreDef& AddConfig(const char* chip);
  OpAICoreDef& AddConfig(const char* chip, const OpAICoreConfig& config);
  OpAICoreDef& SetTiling(gert::OpImplKernelRegistry::TilingKernelFunc function);
  OWNERS_IGNORED(OpAICoreDef, SetCheckSupport)
  std::nullptr_t GetCheckSupport() const { return nullptr; }
  std::nullptr_t GetOpSelectFormat() const { return nullptr; }
  OWNERS_IGNORED(OpAICoreDef, SetOpSelectFormat)
  OWNERS_IGNORED(OpAICoreDef, SetOpSupportInfo)
  OWNERS_IGNORED(OpAICoreDef, LaunchWithZeroEleOutputTensors)

  const char* type;
  std::map<std::string, OpAICoreConfig> configs;
};

struct OpMC2Def {
  OpMC2Def& HcclGroup(const char*) { return *this; }
  OpMC2Def& HcclGroup(std::initializer_list<const char*>) { return *this; }
  OWNERS_IGNORED(OpMC2Def, HcclServerType)
};

class OpDef : public Ports {
 public:
  explicit OpDef(const char* type);
  ~OpDef();
  OpAttrDef& Attr(const char* name);
  OpAICoreDef& AICore() { return core_; }
  OpMC2Def& MC2() { return collectives_; }
  OpDef& SetInferShape(gert::OpImplKernelRegistry::InferShapeKernelFunc function);
  OpDef& SetInferDataType(gert::OpImplKernelRegistry::InferDataTypeKernelFunc function);
  OWNERS_IGNORED(OpDef, SetInferShapeRange)
  OWNERS_IGNORED(OpDef, FormatMatchMode)
  OWNERS_IGNORED(OpDef, EnableFallBack)
  OWNERS_IGNORED(OpDef, Comment)

  std::list<OpAttrDef> attributes;

 private:
  OpAICoreDef core_;
  OpMC2Def collectives_;
};

}  // namespace ops

namespace owners::host {

// Define notes how to make a definition. That waits for main, since it may use any global.
bool Define(ops::OpDef* (*create)());

}  // namespace owners::host

#define OP_ADD(Type, ...) \
  static bool OWNERS_UNIQUE(ownersDefined) = ::owners::host::Define([]() -> ::ops::OpDef* { return new Type(#Type); })

// Only the graph compiler asks for the checks that this registers.
#define FUNC_CHECK_SUPPORTED "check_supported"
#define FUNC_OP_SELECT_FORMAT "op_select_format"
namespace optiling {
struct OpCheckFuncHelper {
  template <typename... Arguments>
  explicit OpCheckFuncHelper(Arguments&&...) {}
};
}  // namespace optiling
