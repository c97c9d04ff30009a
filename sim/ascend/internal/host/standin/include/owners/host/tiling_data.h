// The macros that define a tiling struct. A field aligns to its size; a nested struct and the whole align to 8.
#pragma once

#include <cstring>

#include "owners/host/op_impl.h"

namespace owners::host {

struct TilingLayout;

// KernelName is a field's type as a kernel writes it, since the host's name may be its own alias.
template <typename T>
constexpr const char* KernelName() {
  if (std::is_same<T, bool>::value) return "bool";
  if (std::is_floating_point<T>::value) return sizeof(T) == 4 ? "float" : "double";
  if (std::is_signed<T>::value)
    return sizeof(T) == 1 ? "int8_t" : sizeof(T) == 2 ? "int16_t" : sizeof(T) == 4 ? "int32_t" : "int64_t";
  return sizeof(T) == 1 ? "uint8_t" : sizeof(T) == 2 ? "uint16_t" : sizeof(T) == 4 ? "uint32_t" : "uint64_t";
}

}  // namespace owners::host

namespace optiling {

// TilingDef keeps the bytes of a struct. As in the vendor's, a copy shares them with its original,
// also after an assignment.
class TilingDef {
 public:
  size_t GetDataSize() const;
  void SaveToBuffer(void* buffer, size_t capacity) const;
  // SetDataPtr makes later setters write to buffer.
  void SetDataPtr(void* buffer);

  const owners::host::TilingLayout& OwnersLayout() const { return *layout_; }

 protected:
  explicit TilingDef(const char* name);
  // These add a field and return its offset. Length is 0 for one that is no array.
  size_t OwnersAdd(const char* type, const char* name, size_t bytes, size_t length);
  size_t OwnersNest(const char* name, TilingDef& nested);
  void* OwnersAt(size_t offset) const;
  // OwnersMarkVendors says that the kernel has this struct already.
  bool OwnersMarkVendors();

 private:
  owners::host::TilingLayout* layout_;
};

}  // namespace optiling

namespace owners::host {

// RegisterTiling names the struct of an operator, or of one of its keys, such as Add_101.
bool RegisterTiling(const char* name, const optiling::TilingDef* (*create)());

}  // namespace owners::host

// Operators give different structs one name. The vendor's optimised build never links their members, so ours must not.
#define OWNERS_INLINE __attribute__((always_inline))

#define BEGIN_TILING_DATA_DEF(Struct)              \
  class Struct : public ::optiling::TilingDef {    \
   public:                                         \
    OWNERS_INLINE Struct() : TilingDef(#Struct) {} \
    OWNERS_INLINE explicit Struct(void* buffer) : Struct() { SetDataPtr(buffer); }

#define TILING_DATA_FIELD_DEF(Type, name)                                                                        \
  OWNERS_INLINE void set_##name(Type value) { *static_cast<Type*>(OwnersAt(name##_offset_)) = name##_ = value; } \
  OWNERS_INLINE Type get_##name() const { return name##_; }                                                      \
  Type name##_ = {};                                                                                             \
  size_t name##_offset_ = OwnersAdd(::owners::host::KernelName<Type>(), #name, sizeof(Type), 0);

#define TILING_DATA_FIELD_DEF_ARR(Type, length, name)                                                           \
  OWNERS_INLINE void set_##name(const Type* values) { memmove(get_##name(), values, sizeof(Type) * (length)); } \
  OWNERS_INLINE Type* get_##name() const { return static_cast<Type*>(OwnersAt(name##_offset_)); }               \
  size_t name##_offset_ = OwnersAdd(::owners::host::KernelName<Type>(), #name, sizeof(Type), length);

#define TILING_DATA_FIELD_DEF_STRUCT(Type, name) \
  Type name;                                     \
  size_t name##_offset_ = OwnersNest(#name, name);

#define END_TILING_DATA_DEF \
  }                         \
  ;

#define REGISTER_TILING_DATA_CLASS(name, Struct) \
  static bool OWNERS_UNIQUE(ownersTiling) =      \
      ::owners::host::RegisterTiling(#name, []() -> const ::optiling::TilingDef* { return new Struct(); });
