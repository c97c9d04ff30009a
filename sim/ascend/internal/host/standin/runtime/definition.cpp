#include "node.h"

namespace ops {

namespace {
template <typename Named>
Named& FindOrAdd(std::list<Named>& all, const char* name) {
  for (Named& one : all) {
    if (one.name == name) return one;
  }
  all.emplace_back().name = name;
  return all.back();
}
}  // namespace

OpParamDef& OpParamDef::InitValue(const std::vector<ScalarVar>& values) {
  initValues.clear();
  for (const ScalarVar& scalar : values) initValues.push_back(scalar.value);
  return *this;
}

OpParamDef& OpParamDef::Follow(const char* input, FollowType what) {
  if (what == FollowType::ALL || what == FollowType::DTYPE) typesFrom = input;
  if (what == FollowType::ALL || what == FollowType::FORMAT) formatsFrom = input;
  if (what == FollowType::ALL || what == FollowType::SHAPE) shapeFrom = input;
  return *this;
}

Ports::Ports() = default;
Ports::Ports(const Ports&) = default;
Ports& Ports::operator=(const Ports&) = default;
Ports::~Ports() = default;
OpParamDef& Ports::Input(const char* name) { return FindOrAdd(inputs, name); }
OpParamDef& Ports::Output(const char* name) { return FindOrAdd(outputs, name); }

OpAICoreConfig& OpAICoreConfig::ExtendCfgInfo(const char* key, const char* value) {
  return settings[key] = value, *this;
}

OpAICoreDef& OpAICoreDef::AddConfig(const char* chip) { return AddConfig(chip, {}); }

OpAICoreDef& OpAICoreDef::AddConfig(const char* chip, const OpAICoreConfig& config) {
  return configs[chip] = config, *this;
}

OpAICoreDef& OpAICoreDef::SetTiling(gert::OpImplKernelRegistry::TilingKernelFunc function) {
  return gert::OpImplRegisterV2(type).Tiling(function), *this;
}

OpDef::OpDef(const char* type) { core_.type = type; }
OpDef::~OpDef() = default;
OpAttrDef& OpDef::Attr(const char* name) { return FindOrAdd(attributes, name); }

OpDef& OpDef::SetInferShape(gert::OpImplKernelRegistry::InferShapeKernelFunc function) {
  return gert::OpImplRegisterV2(core_.type).InferShape(function), *this;
}

OpDef& OpDef::SetInferDataType(gert::OpImplKernelRegistry::InferDataTypeKernelFunc function) {
  return gert::OpImplRegisterV2(core_.type).InferDataType(function), *this;
}

}  // namespace ops

namespace owners::host {

namespace {
std::vector<ops::OpDef* (*)()>& Definitions() {
  static std::vector<ops::OpDef* (*)()> all;
  return all;
}

Json DescribePorts(const std::list<ops::OpParamDef>& ports) {
  std::vector<Json> described;
  for (const ops::OpParamDef& port : ports) {
    std::vector<std::string> formats, initValues;
    for (const ge::Format format : port.formats) formats.push_back(ge::GetFormatName(format));
    for (const double value : port.initValues)
      initValues.push_back((std::ostringstream() << std::hexfloat << value).str());
    described.push_back(Object({
        {"Name", port.name},
        {"Option", port.option},
        {"Types", port.types},
        {"Formats", formats},
        {"CrossTypes", port.crossTypes},
        {"CrossFormats", port.crossFormats},
        {"TypesFrom", port.typesFrom},
        {"FormatsFrom", port.formatsFrom},
        {"ShapeFrom", port.shapeFrom},
        {"ValueDependent", port.valueDependent},
        {"ShapeComputed", port.shapeComputed},
        {"InitValues", initValues},
    }));
  }
  return described;
}

Json DescribeDefinition(ops::OpDef& definition) {
  std::vector<Json> attributes, configs;
  for (const ops::OpAttrDef& one : definition.attributes) {
    attributes.push_back(Object({{"Name", one.name}, {"Required", one.required}, {"Default", one.value}}));
  }
  for (auto& [chip, config] : definition.AICore().configs) {
    configs.push_back(Object({
        {"Chip", chip},
        {"Inputs", DescribePorts(config.inputs)},
        {"Outputs", DescribePorts(config.outputs)},
        {"File", config.settings["opFile.value"]},
        {"Entry", config.settings["opInterface.value"]},
    }));
  }
  const Implementation& functions = ImplementationOf(definition.AICore().type);
  return Object({
      {"Type", definition.AICore().type},
      {"Inputs", DescribePorts(definition.inputs)},
      {"Outputs", DescribePorts(definition.outputs)},
      {"Attributes", attributes},
      {"Configs", configs},
      {"ValueDependent", functions.valueDependent},
      {"InferShape", reinterpret_cast<uint64_t>(functions.inferShape)},
      {"Parse", reinterpret_cast<uint64_t>(functions.parse)},
      {"Tiling", reinterpret_cast<uint64_t>(functions.tiling)},
  });
}
}  // namespace

bool Define(ops::OpDef* (*create)()) { return Definitions().push_back(create), true; }

Json DescribeDefinitions() {
  std::vector<Json> described;
  for (const auto create : Definitions()) described.push_back(DescribeDefinition(*create()));
  return described;
}

}  // namespace owners::host
