// The host's macros for tiling structs, for a program, or a test that includes the operator's op_host header.
// A struct has the layout that the kernel reads, and the host's accessors.
#pragma once

#include <cstdint>
#include <cstring>

#define BEGIN_TILING_DATA_DEF(Struct)                                                 \
  struct alignas(8) Struct {                                                          \
    size_t GetDataSize() const { return sizeof(*this); }                              \
    void SaveToBuffer(void* buffer, size_t capacity) const {                          \
      std::memcpy(buffer, this, capacity < sizeof(*this) ? capacity : sizeof(*this)); \
    }

#define TILING_DATA_FIELD_DEF(Type, name)       \
  Type name = {};                               \
  void set_##name(Type value) { name = value; } \
  Type get_##name() const { return name; }

#define TILING_DATA_FIELD_DEF_ARR(Type, length, name)                              \
  Type name[length] = {};                                                          \
  void set_##name(const Type* values) { std::memcpy(name, values, sizeof(name)); } \
  Type* get_##name() { return name; }

#define TILING_DATA_FIELD_DEF_STRUCT(Type, name) Type name = {};

#define END_TILING_DATA_DEF \
  }                         \
  ;

// The generated header has read this already, to choose the struct for GET_TILING_DATA.
#define REGISTER_TILING_DATA_CLASS(operatorType, Struct)
