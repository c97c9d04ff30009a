#include "op_kernel/math_util.h"
