// y = x * scale + shift. This operator has no kernel.yaml: its own host code plans each launch.
#include "register/op_def_registry.h"

namespace ops {

class ScaleShift : public OpDef {
 public:
  explicit ScaleShift(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    Attr("scale").AttrType(OPTIONAL).Float(1.0);
    Attr("shift").AttrType(OPTIONAL).Float(0.0);
    AICore().AddConfig("ascend950");
  }
};

OP_ADD(ScaleShift);

}  // namespace ops
