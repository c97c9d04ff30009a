#include "owners/host/platform.h"

#include "owners/host/gap.h"

fe::PlatFormInfos& owners::host::Platform() {
  static fe::PlatFormInfos platform;
  return platform;
}

namespace fe {

PlatFormInfos::PlatFormInfos() = default;
PlatFormInfos::PlatFormInfos(const PlatFormInfos&) = default;
PlatFormInfos::~PlatFormInfos() = default;

bool PlatFormInfos::GetPlatformRes(const std::string& section, Section& values) const {
  const auto found = sections_.find(section);
  return found != sections_.end() && (values = found->second, true);
}

bool PlatFormInfos::GetPlatformRes(const std::string& section, const std::string& key, std::string& value) const {
  const auto found = sections_.find(section);
  return found != sections_.end() && found->second.count(key) > 0 && (value = found->second.at(key), true);
}

void PlatFormInfos::SetPlatformRes(const std::string& section, const Section& values) { sections_[section] = values; }

void PlatFormInfos::Set(const std::string& section, const std::string& key, const std::string& value) {
  sections_[section][key] = value;
}

uint64_t PlatFormInfos::Number(const char* section, const char* key) const {
  std::string value;
  return GetPlatformRes(section, key, value) ? strtoull(value.c_str(), nullptr, 10) : 0;
}

void PlatFormInfos::GetLocalMemSize(const LocalMemType& type, uint64_t& size) const {
  if (type >= LocalMemType::HBM) owners::host::Lacks("the size of the device's memory");
  constexpr const char* kKeys[] = {"l0_a_size", "l0_b_size", "l0_c_size", "l1_size", "l2_size", "ub_size"};
  size = Number(type == LocalMemType::L2 ? "SoCInfo" : "AICoreSpec", kKeys[static_cast<int>(type)]);
}

uint32_t PlatFormInfos::GetCoreNumByType(const std::string& type) const {
  return Number("SoCInfo", type == "VectorCore" ? "vector_core_cnt" : "ai_core_cnt");
}

PlatformInfoManager& PlatformInfoManager::Instance() {
  static PlatformInfoManager manager;
  return manager;
}

uint32_t PlatformInfoManager::GetPlatformInfoWithOutSocVersion(PlatformInfo& info, OptionalInfo& optional) {
  const PlatFormInfos& chip = owners::host::Platform();
  chip.GetPlatformRes("version", "Short_SoC_version", info.str_info.short_soc_version);
  chip.GetPlatformRes("version", "SoC_version", optional.soc_version);
  info.soc_info = {chip.GetCoreNumByType("AiCore"), chip.GetCoreNum(), chip.Number("SoCInfo", "l2_size")};
  const auto size = [&](const char* key) { return chip.Number("AICoreSpec", key); };
  info.ai_core_spec = {size("ub_size"), size("l1_size"), size("l0_a_size"), size("l0_b_size"), size("l0_c_size")};
  return 0;
}

}  // namespace fe

namespace platform_ascendc {

void PlatformAscendC::GetCoreMemSize(const CoreMemType& type, uint64_t& size) const {
  if (type == CoreMemType::BT) {
    size = platform_->Number("AICoreSpec", "bt_size");
    return;
  }
  platform_->GetLocalMemSize(static_cast<fe::LocalMemType>(type), size);
  if (type == CoreMemType::UB || type == CoreMemType::L1) size -= platform_->Number("library", "local_reserve");
  if (type == CoreMemType::UB) size -= reserved_;
}

void PlatformAscendC::GetCoreMemBw(const CoreMemType&, uint64_t&) const { owners::host::Lacks("GetCoreMemBw"); }

uint32_t PlatformAscendC::CalcTschBlockDim(uint32_t slices, uint32_t cubeCores, uint32_t vectorCores) const {
  if (cubeCores == 0 || cubeCores > vectorCores) return slices;
  const uint32_t perBlock = vectorCores / cubeCores, blocks = (slices + perBlock - 1) / perBlock;
  return perBlock == 2 && blocks > cubeCores ? 0 : blocks;
}

PlatformAscendC* PlatformAscendCManager::GetInstance(const char*) {
  static PlatformAscendC platform(&owners::host::Platform());
  return &platform;
}

}  // namespace platform_ascendc
