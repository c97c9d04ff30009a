// The vector API that works on tensors, and the utilities that come with it.
#pragma once

#include "owners/utility/limits.h"
#include "owners/utility/scalar.h"
#include "owners/utility/tensor_list.h"
#include "owners/utility/traits.h"
#include "owners/vector/arithmetic.h"
#include "owners/vector/cast.h"
#include "owners/vector/compare.h"
#include "owners/vector/fill.h"
#include "owners/vector/gather.h"
#include "owners/vector/operators.h"
#include "owners/vector/reduce.h"
#include "owners/vector/sort.h"
#include "owners/vector/transpose.h"
