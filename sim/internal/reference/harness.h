// The frame around a user's reference function: it reads the arguments from one file and writes the
// output to another. Each argument is a 64-bit length followed by that many bytes.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

namespace owners_reference {

struct Argument {
  void* data;
  uint64_t size;
};

inline Argument Read(FILE* in) {
  Argument argument{};
  if (fread(&argument.size, sizeof argument.size, 1, in) != 1) abort();
  argument.data = malloc(argument.size + 1);
  if (argument.data == nullptr || fread(argument.data, 1, argument.size, in) != argument.size) abort();
  return argument;
}

// Assign sets a struct's field from a number that travels both as an integer and as a double.
template <class Field>
void Assign(Field& field, FILE* in) {
  const bool is_float = *static_cast<const bool*>(Read(in).data);
  const void* value = Read(in).data;
  if constexpr (__is_enum(Field)) {
    field = static_cast<Field>(*static_cast<const int64_t*>(value));
  } else {
    field = is_float ? static_cast<Field>(*static_cast<const double*>(value))
                     : static_cast<Field>(*static_cast<const int64_t*>(value));
  }
}

inline int Write(const char* path, Argument output) {
  FILE* out = fopen(path, "wb");
  return out == nullptr || fwrite(output.data, 1, output.size, out) != output.size || fclose(out) != 0;
}

}  // namespace owners_reference
