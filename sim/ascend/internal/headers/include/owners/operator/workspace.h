// A kernel's scratch memory. On the device the system's part comes first in the workspace argument.
// Here it lies apart, as in the vendor's CPU twin, so the whole argument is the kernel's.
#pragma once

#include "owners/core/launch.h"

namespace AscendC {

inline constexpr size_t RESERVED_WORKSPACE = 16 * 1024 * 1024;

inline GM_ADDR GetUserWorkspace(GM_ADDR workspace) {
  if (owners::Allocation* buffer = owners::FindGlobal(workspace)) buffer->scratch = true;
  return workspace;
}

inline void SetSysWorkspace(GM_ADDR workspace) { GetUserWorkspace(workspace); }
inline void SetSysWorkspaceForce(GM_ADDR workspace) { GetUserWorkspace(workspace); }

}  // namespace AscendC

inline GM_ADDR GetSysWorkSpacePtr(owners::Site site = owners::Site::Here()) {
  static GM_ADDR system = AscendC::GetUserWorkspace(
      owners::AllocateGlobal(AscendC::RESERVED_WORKSPACE, "the system workspace", site)->data);
  return system;
}

namespace AscendC {
using ::GetSysWorkSpacePtr;
}
