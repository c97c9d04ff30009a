// Programs include this for launches on a CPU, which here need nothing more.
#pragma once

#include "kernel_operator.h"
