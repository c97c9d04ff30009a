// A small library in the place of opbase.
#pragma once

#include "base/err_msg.h"

#define OP_LOGE(context, format, ...) \
  DlogRecord(OP, DLOG_ERROR, "[%s:%d] OpName:[%s] " format, __FILE__, __LINE__, (context)->GetNodeName(), ##__VA_ARGS__)
