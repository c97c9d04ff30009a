// Data types, formats and status codes. Their numbers are the vendor's, because they reach tiling keys.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

// clang-format off
#define OWNERS_DATA_TYPES(X)                                                                                        \
  X(FLOAT, 0, 32) X(FLOAT16, 1, 16) X(INT8, 2, 8) X(INT32, 3, 32) X(UINT8, 4, 8) X(INT16, 6, 16) X(UINT16, 7, 16)   \
  X(UINT32, 8, 32) X(INT64, 9, 64) X(UINT64, 10, 64) X(DOUBLE, 11, 64) X(BOOL, 12, 8) X(STRING, 13, 0)              \
  X(DUAL_SUB_INT8, 14, 8) X(DUAL_SUB_UINT8, 15, 8) X(COMPLEX64, 16, 64) X(COMPLEX128, 17, 128) X(QINT8, 18, 8)      \
  X(QINT16, 19, 16) X(QINT32, 20, 32) X(QUINT8, 21, 8) X(QUINT16, 22, 16) X(RESOURCE, 23, 64) X(STRING_REF, 24, 0)  \
  X(DUAL, 25, 40) X(VARIANT, 26, 64) X(BF16, 27, 16) X(UNDEFINED, 28, 0) X(INT4, 29, 4) X(UINT1, 30, 1)             \
  X(INT2, 31, 2) X(UINT2, 32, 2) X(COMPLEX32, 33, 32) X(HIFLOAT8, 34, 8) X(FLOAT8_E5M2, 35, 8)                      \
  X(FLOAT8_E4M3FN, 36, 8) X(FLOAT8_E8M0, 37, 8) X(FLOAT6_E3M2, 38, 6) X(FLOAT6_E2M3, 39, 6) X(FLOAT4_E2M1, 40, 4)   \
  X(FLOAT4_E1M2, 41, 4) X(HIFLOAT4, 42, 4) X(MAX, 43, 0)

#define OWNERS_FORMATS(X)                                                                                           \
  X(NCHW, 0) X(NHWC, 1) X(ND, 2) X(NC1HWC0, 3) X(FRACTAL_Z, 4) X(NC1C0HWPAD, 5) X(NHWC1C0, 6) X(FSR_NCHW, 7)        \
  X(FRACTAL_DECONV, 8) X(C1HWNC0, 9) X(FRACTAL_DECONV_TRANSPOSE, 10) X(FRACTAL_DECONV_SP_STRIDE_TRANS, 11)          \
  X(NC1HWC0_C04, 12) X(FRACTAL_Z_C04, 13) X(CHWN, 14) X(FRACTAL_DECONV_SP_STRIDE8_TRANS, 15) X(HWCN, 16)            \
  X(NC1KHKWHWC0, 17) X(BN_WEIGHT, 18) X(FILTER_HWCK, 19) X(HASHTABLE_LOOKUP_LOOKUPS, 20)                            \
  X(HASHTABLE_LOOKUP_KEYS, 21) X(HASHTABLE_LOOKUP_VALUE, 22) X(HASHTABLE_LOOKUP_OUTPUT, 23)                         \
  X(HASHTABLE_LOOKUP_HITS, 24) X(C1HWNCoC0, 25) X(MD, 26) X(NDHWC, 27) X(FRACTAL_ZZ, 28) X(FRACTAL_NZ, 29)          \
  X(NCDHW, 30) X(DHWCN, 31) X(NDC1HWC0, 32) X(FRACTAL_Z_3D, 33) X(CN, 34) X(NC, 35) X(DHWNC, 36)                    \
  X(FRACTAL_Z_3D_TRANSPOSE, 37) X(FRACTAL_ZN_LSTM, 38) X(FRACTAL_Z_G, 39) X(RESERVED, 40) X(ALL, 41) X(NULL, 42)    \
  X(ND_RNN_BIAS, 43) X(FRACTAL_ZN_RNN, 44) X(NYUV, 45) X(NYUV_A, 46) X(NCL, 47) X(FRACTAL_Z_WINO, 48)               \
  X(C1HWC0, 49) X(FRACTAL_NZ_C0_16, 50) X(FRACTAL_NZ_C0_32, 51) X(FRACTAL_NZ_C0_2, 52) X(FRACTAL_NZ_C0_4, 53)       \
  X(FRACTAL_NZ_C0_8, 54) X(END, 55) X(MAX, 255)
// clang-format on

#define OWNERS_C_DATA_TYPE(name, code, bits) C_DT_##name = code,
enum C_DataType { OWNERS_DATA_TYPES(OWNERS_C_DATA_TYPE) };
#define OWNERS_C_FORMAT(name, code) C_FORMAT_##name = code,
enum C_Format { OWNERS_FORMATS(OWNERS_C_FORMAT) };

namespace ge {

using char_t = char;
using float32_t = float;
using float64_t = double;

#define OWNERS_DATA_TYPE(name, code, bits) DT_##name = code,
enum DataType { OWNERS_DATA_TYPES(OWNERS_DATA_TYPE) };
#define OWNERS_FORMAT(name, code) FORMAT_##name = code,
enum Format { OWNERS_FORMATS(OWNERS_FORMAT) };

using graphStatus = uint32_t;
using Status = uint32_t;
constexpr graphStatus GRAPH_SUCCESS = 0, GRAPH_FAILED = 0xFFFFFFFF, GRAPH_NOT_CHANGED = 1343242304;
constexpr graphStatus GRAPH_PARAM_INVALID = 50331649, GRAPH_NODE_WITHOUT_CONST_INPUT = 50331648;
constexpr graphStatus GRAPH_PARAM_OUT_OF_RANGE = 50331654, GRAPH_NULL_PTR = 50331655;
constexpr Status SUCCESS = 0, FAILED = 0xFFFFFFFF;

constexpr int64_t UNKNOWN_DIM = -1, UNKNOWN_DIM_NUM = -2;
extern const std::vector<int64_t> UNKNOWN_SHAPE, UNKNOWN_RANK;

// GetSizeByDataType gives bytes, or this offset plus the bits for a type under a byte, or -1.
constexpr int32_t kDataTypeSizeBitOffset = 1000;
int GetSizeByDataType(DataType type);
int64_t GetSizeInBytes(int64_t count, DataType type);

// A format's number also holds a sub-format in bits 8 to 23, and the logarithm of C0 above them.
inline int32_t GetPrimaryFormat(int32_t format) { return format & 0xff; }
inline int32_t GetSubFormat(int32_t format) { return format >> 8 & 0xffff; }
inline bool HasSubFormat(int32_t format) { return GetSubFormat(format) > 0; }
inline int32_t GetFormatFromSub(int32_t primary, int32_t sub) { return (primary & 0xff) | (sub & 0xffff) << 8; }
const char* GetFormatName(Format format);

class AscendString {
 public:
  AscendString() = default;
  AscendString(const char* text) : text_(text == nullptr ? "" : text) {}
  AscendString(const char* text, size_t length) : text_(text, length) {}
  const char* GetString() const { return text_.c_str(); }
  size_t GetLength() const { return text_.size(); }
  bool operator==(const AscendString& other) const { return text_ == other.text_; }
  bool operator!=(const AscendString& other) const { return text_ != other.text_; }
  bool operator<(const AscendString& other) const { return text_ < other.text_; }

 private:
  std::string text_;
};

class TypeUtils {
 public:
  static std::string DataTypeToSerialString(DataType type);
  static std::string FormatToSerialString(Format format);
  static DataType SerialStringToDataType(const std::string& name);
  static Format SerialStringToFormat(const std::string& name);
  static Format DataFormatToFormat(const std::string& name) { return SerialStringToFormat(name); }
  static AscendString DataTypeToAscendString(DataType type) { return DataTypeToSerialString(type).c_str(); }
  static AscendString FormatToAscendString(Format format) { return GetFormatName(format); }
  static bool GetDataTypeLength(DataType type, uint32_t& length);
};

template <typename A, typename B, typename Result>
bool AddOverflow(A a, B b, Result& result) {
  return __builtin_add_overflow(a, b, &result);
}

template <typename A, typename B, typename Result>
bool MulOverflow(A a, B b, Result& result) {
  return __builtin_mul_overflow(a, b, &result);
}

}  // namespace ge

template <>
struct std::hash<ge::AscendString> {
  size_t operator()(const ge::AscendString& text) const { return std::hash<std::string>()(text.GetString()); }
};
