// The vendor's logging. Only errors are on, as on a device by default; the first is the reason for a refusal.
#pragma once

#include <cstdint>

#define DLOG_DEBUG 0
#define DLOG_INFO 1
#define DLOG_WARN 2
#define DLOG_ERROR 3

extern "C" {
int32_t CheckLogLevel(int32_t module, int32_t level);
void DlogRecord(int32_t module, int32_t level, const char* format, ...);
inline int32_t dlog_setlevel(int32_t, int32_t, int32_t) { return 0; }
}

#define AlogCheckDebugLevel(module, level) CheckLogLevel(0, level)
#define AlogRecord(module, type, level, ...) DlogRecord(0, level, __VA_ARGS__)

// These fill the error message for the framework's user, and repeat what is logged.
#define REPORT_INNER_ERR_MSG(code, ...) DlogRecord(0, DLOG_ERROR, __VA_ARGS__)
#define REPORT_INNER_ERROR REPORT_INNER_ERR_MSG
#define REPORT_CALL_ERROR REPORT_INNER_ERR_MSG
#define REPORT_PREDEFINED_ERR_MSG(...) static_cast<void>(0)
#define REG_FORMAT_ERROR_MSG(...) static_assert(true)
#define REPORT_INPUT_ERROR(...) static_cast<void>(0)
