#include "files.h"

#include <cstdlib>
#include <fstream>

void Prepare(const std::string& folder) {
  std::system(("rm -rf data && cp -r '" + std::string(std::getenv("FIXTURE_ROOT")) + "/" + folder + "' .").c_str());
}

void Load(const std::string& file, void* to, size_t size) { std::ifstream(file).read(static_cast<char*>(to), size); }

void Save(const std::string& file, const void* from, size_t size) {
  std::ofstream(file).write(static_cast<const char*>(from), size);
}
