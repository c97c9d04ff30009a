// The high-level API: calls that the vendor builds out of vector instructions.
#pragma once

#include "owners/library/arrange.h"
#include "owners/library/axis.h"
#include "owners/library/dropout.h"
#include "owners/library/logic.h"
#include "owners/library/math.h"
#include "owners/library/normalize.h"
#include "owners/library/quantize.h"
#include "owners/library/random.h"
#include "owners/library/softmax.h"
#include "owners/library/sort.h"
#include "owners/library/topk.h"
