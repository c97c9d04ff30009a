#pragma once

#include "ascendc/host_api/tiling/template_argument.h"

struct ScaleTiling {
  uint8_t hasBias;
  int64_t perCore;
  float factor;
};

ASCENDC_TPL_ARGS_DECL(Scale, ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT, C_DT_FLOAT16), ASCENDC_TPL_BOOL_DECL(BIAS, 0, 1),
                      ASCENDC_TPL_UINT_DECL(RANK, 4, ASCENDC_TPL_UI_MIX, 1, 1, 3, 8));

// The vendor's build needs no comma between selections, and no semicolon after them.
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_KERNEL_TYPE_SEL(ASCENDC_TPL_AIV_ONLY),
                                     ASCENDC_TPL_DATATYPE_SEL(T, C_DT_FLOAT, C_DT_FLOAT16),
                                     ASCENDC_TPL_BOOL_SEL(BIAS, 0, 1),
                                     ASCENDC_TPL_UINT_SEL(RANK, ASCENDC_TPL_UI_RANGE, 1, 1, 2),
                                     ASCENDC_TPL_TILING_STRUCT_SEL(ScaleTiling))
                    ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_DATATYPE_SEL(T, C_DT_FLOAT), ASCENDC_TPL_BOOL_SEL(BIAS, 0),
                                         ASCENDC_TPL_UINT_SEL(RANK, ASCENDC_TPL_UI_LIST, 8)))
