// The macros that read tiling data. An operator's tests may bring their own version of any, so this
// file is included again after theirs and fills in the rest.

#ifndef REGISTER_TILING_DEFAULT
#ifdef GET_TILING_DATA
#define REGISTER_TILING_DEFAULT(...)
#else
#define REGISTER_TILING_DEFAULT(...) using DefaultTilingStruct [[maybe_unused]] = __VA_ARGS__
#endif
#endif

#ifndef GET_TILING_DATA_WITH_STRUCT
#define GET_TILING_DATA_WITH_STRUCT(Struct, name, tiling) \
  Struct name;                                            \
  ::owners::LoadTiling(&name, tiling, sizeof(name));
#endif

#ifndef GET_TILING_DATA
#define GET_TILING_DATA(name, tiling) GET_TILING_DATA_WITH_STRUCT(DefaultTilingStruct, name, tiling)
#endif

#ifndef GET_TILING_DATA_PTR_WITH_STRUCT
#define GET_TILING_DATA_PTR_WITH_STRUCT(Struct, name, tiling) COPY_TILING_WITH_STRUCT(Struct, tiling, name)
#endif

#ifndef COPY_TILING_WITH_STRUCT
#define COPY_TILING_WITH_STRUCT(Struct, tiling, name)         \
  Struct name##Copy_;                                         \
  ::owners::LoadTiling(&name##Copy_, tiling, sizeof(Struct)); \
  Struct* name = &name##Copy_;
#endif

#ifndef GET_TILING_DATA_MEMBER
#define GET_TILING_DATA_MEMBER(Struct, member, name, tiling) \
  decltype(static_cast<Struct*>(nullptr)->member) name;      \
  ::owners::LoadTiling(&name, &((Struct*)(tiling))->member, sizeof(name));
#endif

#ifndef GET_TILING_DATA_MEMBER_ADDR
#define GET_TILING_DATA_MEMBER_ADDR(Struct, member, name, tiling) \
  uint8_t* name = (uint8_t*)&((Struct*)(tiling))->member;
#endif
