// The C API. Each call is another spelling of one that the C++ API has, and runs the same code.
#pragma once

#include "kernel_operator.h"
#include "owners/capi/casts.h"
#include "owners/capi/compute.h"
#include "owners/capi/copies.h"
#include "owners/capi/loads.h"
#include "owners/capi/memory_vector.h"
#include "owners/capi/stores.h"
#include "owners/capi/system.h"
