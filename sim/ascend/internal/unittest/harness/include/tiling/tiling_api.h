// Host headers include this by habit. The host's tiling calls that it declares are not simulated.
#pragma once

#include "register/tilingdata_base.h"
