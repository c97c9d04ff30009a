// The part of CUDA that needs no other header. Every .cu file starts with it, as under nvcc.
#pragma once

// Programs test for these to learn that the runtime's declarations are present.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__
#define __HOST_DEFINES_H__
#define CUDART_VERSION 12000
#define CUDA_VERSION 12000

#include "owners/language.h"
#ifdef __CUDA__
// The device's overloads come first, so that the standard headers bring them into namespace std.
#include "owners/math_library.h"
#include "owners/c_library.h"
#endif
#include "owners/vectors.h"
#include "owners/runtime.h"
#include "owners/runtime_lacking.h"
#ifdef __cplusplus
#include "owners/runtime_templates.h"
#endif
#ifdef __CUDA__
#include "owners/threads.h"
#include "owners/math_helpers.h"
#include "owners/intrinsics.h"
#include "owners/packed.h"
#include "owners/addresses.h"
#include "owners/atomics.h"
#include "owners/warp.h"
#endif

// The build takes a copy to or from a vector type for an assignment, which must be aligned. This copy need not be.
#ifdef OWNERS_DEVICE_PASS
#define __builtin_memcpy ::memcpy
#endif
