// A kernel runs on the host, so its printf is the C library's.
#pragma once

#include <stdio.h>

#include "kernel_operator.h"
