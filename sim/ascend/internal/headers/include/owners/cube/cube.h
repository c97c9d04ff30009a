// The cube unit. Vector cores skip its calls, as they do on the device.
#pragma once

#include "owners/cube/copy.h"
#include "owners/cube/fixpipe.h"
#include "owners/cube/image.h"
#include "owners/cube/layout.h"
#include "owners/cube/load.h"
#include "owners/cube/mmad.h"
