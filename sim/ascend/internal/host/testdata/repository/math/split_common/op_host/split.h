#pragma once

#include <cstdint>

int64_t CeilDivision(int64_t a, int64_t b);
