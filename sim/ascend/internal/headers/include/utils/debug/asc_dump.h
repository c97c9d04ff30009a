// Printing the elements at a pointer, which says itself which memory it leads to.
#pragma once

#include "kernel_operator.h"

#define OWNERS_DUMP(name)                                                  \
  template <typename T>                                                    \
  void name(T* data, uint32_t label, uint32_t count) {                     \
    owners::Dump<T>(reinterpret_cast<const uint8_t*>(data), label, count); \
  }
OWNERS_DUMP(asc_dump)
OWNERS_DUMP(asc_dump_gm)
OWNERS_DUMP(asc_dump_ubuf)
OWNERS_DUMP(asc_dump_l1buf)
OWNERS_DUMP(asc_dump_cbuf)
#undef OWNERS_DUMP
