// What a whole program's host side can learn of the chip.
#pragma once

#include "../../../include/owners/host/platform.h"
