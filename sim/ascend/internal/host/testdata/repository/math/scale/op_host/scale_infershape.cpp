#include "log/log.h"
#include "register/op_impl_registry.h"

// y is x, repeated along its first axis.
static ge::graphStatus InferShape(gert::InferShapeContext* context) {  // start
  const gert::Tensor* times = context->GetRequiredInputTensor(2);
  const int64_t count = times->GetDataType() == ge::DT_INT32 ? *times->GetData<int32_t>() : *times->GetData<int64_t>();
  if (count < 0) {
    OP_LOGE(context, "times is %ld", count);  // negative
    return ge::GRAPH_FAILED;
  }
  gert::Shape& y = *context->GetOutputShape(0);
  y = *context->GetInputShape(0);
  y[0] *= count;
  for (size_t i = 0; i < context->GetIrInputInstanceInfo(3)->GetInstanceNum(); i++) {
    *context->GetOutputShape(1 + i) = *context->GetDynamicInputShape(3, i);
  }
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_INFERSHAPE(Scale).InferShape(InferShape);
