// What host code can learn of the chip. The figures come from the plan's request.
#pragma once

#include <cstdint>
#include <map>
#include <string>

enum class NpuArch : uint32_t {
  DAV_1001 = 1001,
  DAV_1002 = 1002,
  DAV_2002 = 2002,
  DAV_2102 = 2102,
  DAV_2201 = 2201,
  DAV_3002 = 3002,
  DAV_3003 = 3003,
  DAV_3004 = 3004,
  DAV_3102 = 3102,
  DAV_3113 = 3113,
  DAV_3505 = 3505,
  DAV_3510 = 3510,
  DAV_5102 = 5102,
  DAV_RESV = 0xFFFF,
};

namespace fe {

enum class LocalMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, RESERVED };

// PlatFormInfos holds the chip's settings as text, by section and key.
class PlatFormInfos {
 public:
  using Section = std::map<std::string, std::string>;

  PlatFormInfos();
  PlatFormInfos(const PlatFormInfos&);
  ~PlatFormInfos();
  bool Init() { return true; }
  bool GetPlatformRes(const std::string& section, const std::string& key, std::string& value) const;
  bool GetPlatformRes(const std::string& section, Section& values) const;
  void SetPlatformRes(const std::string& section, const Section& values);
  bool GetPlatformResWithLock(const std::string& section, const std::string& key, std::string& value) const {
    return GetPlatformRes(section, key, value);
  }
  bool GetPlatformResWithLock(const std::string& section, Section& values) const {
    return GetPlatformRes(section, values);
  }
  void SetPlatformResWithLock(const std::string& section, const Section& values) { SetPlatformRes(section, values); }
  void GetLocalMemSize(const LocalMemType& type, uint64_t& size) const;
  uint32_t GetCoreNum() const { return GetCoreNumByType("VectorCore"); }
  uint32_t GetCoreNumByType(const std::string& type) const;
  // Only tests call these, and their platform is never used.
  void SetCoreNumByCoreType(const std::string&) {}
  void SetCoreNum(uint32_t) {}

  uint64_t Number(const char* section, const char* key) const;
  void Set(const std::string& section, const std::string& key, const std::string& value);

 private:
  std::map<std::string, Section> sections_;
};

struct PlatformInfo {
  struct {
    std::string short_soc_version;
  } str_info;
  struct {
    uint32_t ai_core_cnt = 0, vector_core_cnt = 0;
    uint64_t l2_size = 0;
  } soc_info;
  struct {
    uint64_t ub_size = 0, l1_size = 0, l0_a_size = 0, l0_b_size = 0, l0_c_size = 0;
  } ai_core_spec;
};

struct OptionalInfo {
  std::string soc_version;
};

class PlatformInfoManager {
 public:
  static PlatformInfoManager& Instance();
  static PlatformInfoManager& GeInstance() { return Instance(); }
  uint32_t InitializePlatformInfo() { return 0; }
  uint32_t GetPlatformInfoWithOutSocVersion(PlatformInfo& info, OptionalInfo& optional);
  // Only tests set these.
  void SetOptionalCompilationInfo(const OptionalInfo&) {}
  std::map<std::string, PlatformInfo> platform_info_map_;
};

}  // namespace fe

namespace platform_ascendc {

enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };
enum class ReservedSize { RESERVED_SIZE_8K, RESERVED_SIZE_16K, RESERVED_SIZE_32K };
enum class SocVersion {
  ASCEND910,
  ASCEND910B,
  ASCEND310P,
  ASCEND310B,
  ASCEND950,
  ASCEND910_55,
  ASCEND910_95 = ASCEND950,
  // No chip that is simulated has these, so only their being different matters.
  ASCEND910_93 = 16,
  ASCEND310,
  ASCEND350,
  ASCEND610,
  ASCEND610Lite,
  AS31XM1,
  BS9SX1A,
  MC61AM21A,
  MC62,
  MC62CM12A,
  KIRINX90,
  KIRIN9030,
  RESERVED_VERSION = 99999,
};

class PlatformAscendC {
 public:
  explicit PlatformAscendC(fe::PlatFormInfos* platform) : platform_(platform) {}
  uint32_t GetCoreNum() const { return GetCoreNumAiv(); }
  uint32_t GetCoreNumAic() const { return platform_->Number("SoCInfo", "cube_core_cnt"); }
  uint32_t GetCoreNumAiv() const { return platform_->Number("SoCInfo", "vector_core_cnt"); }
  // This counts the separate vector cores of the 310P.
  uint32_t GetCoreNumVector() const { return 0; }
  uint32_t GetVecRegLen() const { return platform_->Number("AICoreSpec", "vector_reg_width"); }
  NpuArch GetCurNpuArch() const { return static_cast<NpuArch>(platform_->Number("version", "NpuArch")); }
  SocVersion GetSocVersion() const {
    return GetCurNpuArch() == NpuArch::DAV_3510 ? SocVersion::ASCEND950 : SocVersion::ASCEND910B;
  }
  void GetCoreMemSize(const CoreMemType& type, uint64_t& size) const;
  void GetCoreMemBw(const CoreMemType& type, uint64_t& bandwidth) const;
  void ReserveLocalMemory(ReservedSize size) { reserved_ = 8192 << static_cast<int>(size); }
  uint32_t GetLibApiWorkSpaceSize() const { return platform_->Number("library", "workspace"); }
  // CalcTschBlockDim turns a number of vector tasks into blocks of a mixed kernel.
  uint32_t CalcTschBlockDim(uint32_t slices, uint32_t cubeCores, uint32_t vectorCores) const;
  uint32_t CalcTschNumBlocks(uint32_t slices, uint32_t cubeCores, uint32_t vectorCores) const {
    return CalcTschBlockDim(slices, cubeCores, vectorCores);
  }

 private:
  fe::PlatFormInfos* platform_;
  uint64_t reserved_ = 0;
};

struct PlatformAscendCManager {
  static PlatformAscendC* GetInstance(const char* soc = nullptr);
};

}  // namespace platform_ascendc

namespace owners::host {

// Platform is the chip of the call that is being planned.
fe::PlatFormInfos& Platform();

}  // namespace owners::host
