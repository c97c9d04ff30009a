// The logging module of operators. Its name is too common to be precompiled.
#pragma once

enum { OP = 63 };
enum { DLOG_TYPE_DEBUG };
