// The header that every Ascend C kernel includes. Every kernel pays for what it pulls in, so it
// stays clear of the heavy standard headers.
#pragma once

#include "owners/core/language.h"
#include "owners/core/instruction.h"
#include "owners/core/launch.h"
#include "owners/core/tensor.h"
#include "owners/core/sync.h"
#include "owners/core/crosscore.h"
#include "owners/core/queue.h"
#include "owners/core/pipe.h"
#include "owners/core/copy.h"
#include "owners/core/atomic.h"
#include "owners/core/system.h"
#include "owners/core/debug.h"
#include "owners/operator/codes.h"
#include "owners/operator/tiling.h"
#include "owners/operator/type_ids.h"
#include "owners/vector/vector.h"
#include "owners/library/library.h"
#include "owners/reg/reg.h"
#include "owners/cube/cube.h"
#if __NPU_ARCH__ == 3510
#include "owners/simt/simt.h"
#endif
#include "owners/program/dialect.h"
