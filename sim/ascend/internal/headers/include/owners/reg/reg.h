// The register-level API of the Ascend 950: AscendC::Reg, formerly AscendC::MicroAPI.
#pragma once

#include "owners/reg/aligned.h"
#include "owners/reg/cast.h"
#include "owners/reg/compare.h"
#include "owners/reg/indexed.h"
#include "owners/reg/intrinsics.h"
#include "owners/reg/reduce.h"
#include "owners/reg/unaligned.h"
