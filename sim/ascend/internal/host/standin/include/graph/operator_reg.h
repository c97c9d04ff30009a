// REG_OP repeats an operator's definition for graphs. These macros have common names, so they are
// not precompiled.
#pragma once

namespace owners::host {
struct Prototype {
  Prototype Next() const { return {}; }
};
}  // namespace owners::host

#define REG_OP(type) static const auto ownersPrototype##type = ::owners::host::Prototype()
#define INPUT(...) Next()
#define OPTIONAL_INPUT(...) Next()
#define DYNAMIC_INPUT(...) Next()
#define OUTPUT(...) Next()
#define DYNAMIC_OUTPUT(...) Next()
#define ATTR(...) Next()
#define REQUIRED_ATTR(...) Next()
#define DATATYPE(...) Next()
#define OP_END_FACTORY_REG(type) Next();
