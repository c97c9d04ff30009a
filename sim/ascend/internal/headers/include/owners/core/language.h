// The device compiler's extensions to C++. The host has one address space and one kind of
// function, so the qualifiers mean nothing here.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "owners/core/trace_format.h"  // Package trace generates it.

#define __aicore__
#define __host_aicore__
#define __host__
#define __global__
#define __vector__
#define __cube__
#define __mix__(cubes, vectors)
#define __schedmode__(mode)
#define __launch_bounds__(...)
#define __simd_vf__
#define __simd_callee__
#define __simt_vf__
#define __simt_callee__
#define __no_simd_vf_fusion__
#define __forceinline__ inline
#define __inout_pipe__(...)
#define __in_pipe__(...)
#define __out_pipe__(...)
#define __sync_alias__
#define __sync_noalias__

#define __kfc_workspace__
#define __gm__
#define __ubuf__
#define __local_mem__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __fbuf__
#define __biasbuf__
#define __ssbuf__

// Each simulated core is a thread.
#define __BLOCK_LOCAL__ thread_local

#define GM_ADDR uint8_t*

#ifndef likely
#define likely(x) __builtin_expect(!!(x), 1)
#endif
#ifndef unlikely
#define unlikely(x) __builtin_expect(!!(x), 0)
#endif
