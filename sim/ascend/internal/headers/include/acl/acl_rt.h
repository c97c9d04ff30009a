// The runtime part of the host API.
#pragma once

#include "acl/acl.h"
