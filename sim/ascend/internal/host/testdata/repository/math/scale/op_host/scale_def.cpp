#include "register/op_def_registry.h"

namespace ops {
class Scale : public OpDef {
 public:
  explicit Scale(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16}).FormatList({ge::FORMAT_ND});
    Input("bias").ParamType(OPTIONAL).DataType({ge::DT_FLOAT, ge::DT_FLOAT16});
    Input("times").ParamType(REQUIRED).DataTypeList({ge::DT_INT32, ge::DT_INT64}).ValueDepend(REQUIRED);
    Input("state").ParamType(DYNAMIC).DataType({ge::DT_FLOAT, ge::DT_FLOAT});
    Output("y").ParamType(REQUIRED).Follow("x", FollowType::DTYPE).InitValue(3);
    Output("state").ParamType(DYNAMIC).DataType({ge::DT_FLOAT, ge::DT_FLOAT});
    Attr("factor").AttrType(OPTIONAL).Float(1e-5f);
    Attr("fault").AttrType(OPTIONAL).String("");
    Attr("axes").AttrType(OPTIONAL).ListInt({0, 1});

    OpAICoreConfig newest;
    newest.ExtendCfgInfo("opFile.value", "scale_apt");
    AICore().AddConfig("ascend950", newest);
    OpAICoreConfig older;
    older.Input("times").DataTypeList({ge::DT_INT64});
    AICore().AddConfig("ascend910b", older);
  }
};
OP_ADD(Scale);
}  // namespace ops
