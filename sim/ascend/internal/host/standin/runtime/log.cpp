#include "node.h"

int32_t CheckLogLevel(int32_t, int32_t level) { return level >= DLOG_ERROR; }

void DlogRecord(int32_t, int32_t level, const char* format, ...) {
  // A loop that logs must not fill the disk.
  static int room = 16;
  if (level < DLOG_ERROR || room-- <= 0) return;
  char text[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof(text), format, arguments);
  va_end(arguments);
  owners::host::Send({{"Log", text}, {"Stack", owners::host::Stack()}});
}
