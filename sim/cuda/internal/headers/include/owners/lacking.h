// Calls that compile, and end the run as unsupported if the host reaches them.
#pragma once

#ifdef __cplusplus
extern "C" __attribute__((noreturn)) void owners_lack(const char* name);
#define OWNERS_LACKING(Result, name) \
  static inline Result name(...) { owners_lack(#name); }
#else
__attribute__((noreturn)) void owners_lack(const char* name);
#define OWNERS_LACKING(Result, name) \
  static inline Result name() { owners_lack(#name); }
#endif
