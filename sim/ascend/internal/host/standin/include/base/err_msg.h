// opbase's log.h includes this. Older versions of it also declared the logging module, which operators still name.
#pragma once

#include "dlog_pub.h"
