// All of SIMT.
#pragma once

#include "owners/simt/integer.h"
#include "owners/simt/math.h"
#include "owners/simt/memory.h"
#include "owners/simt/warp.h"
