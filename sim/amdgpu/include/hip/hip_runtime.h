// HIP for the resource report. Nothing built with these headers ever runs: device functions are here so that they
// inline to the instructions that they stand for, and host functions only so that a file with launches parses.
#pragma once

#include <owners/language.h>
#include <owners/c_library.h>
#include <owners/math.h>
#include <owners/intrinsics.h>
#include <owners/hip_macros.h>
#include <owners/hip_vector_operators.h>
#include <owners/threads.h>
#include <owners/wave.h>
#include <owners/atomics.h>
#include <owners/host.h>
