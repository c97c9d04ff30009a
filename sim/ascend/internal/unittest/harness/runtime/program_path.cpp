// Tests find their tables from the program's place, which the vendor's build makes their working folder.
#undef _FORTIFY_SOURCE
#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>

extern "C" ssize_t readlink(const char* path, char* target, size_t size) {
  static const std::unique_ptr<char, void (*)(void*)> folder(getcwd(nullptr, 0), std::free);
  if (std::strcmp(path, "/proc/self/exe") != 0) return readlinkat(AT_FDCWD, path, target, size);
  return (std::string(folder.get()) + "/test").copy(target, size);
}
