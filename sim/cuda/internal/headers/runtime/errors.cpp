// Each thread's last error, and the names of errors.
#include <stdlib.h>
#include <string.h>

#include "channel.h"

namespace owners {
namespace {

thread_local cudaError_t last_error = cudaSuccess;

}  // namespace

cudaError_t Require(bool valid, cudaError_t error, const char* reason, Loss loss) {
  return valid ? cudaSuccess : Ask(kCallFailed, error, reason, strlen(reason), loss).error;
}

cudaError_t Record(cudaError_t error) {
  if (error != cudaSuccess) last_error = error;
  return error;
}

}  // namespace owners

void owners_lack(const char* name) {
  owners::Ask(owners::kLack, name, strlen(name));
  abort();  // The simulator ends the program, and never replies.
}

cudaError_t cudaPeekAtLastError() {
  if (owners::last_error != cudaSuccess) owners::Ask(owners::kErrorSeen);
  return owners::last_error;
}

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  owners::last_error = cudaSuccess;
  return error;
}

// A program that asks what an error means has seen it.
const char* cudaGetErrorName(cudaError_t error) {
  if (error != cudaSuccess) cudaPeekAtLastError();
#define OWNERS_NAME(name, value, text) \
  if (error == name) return #name;
  OWNERS_ERRORS(OWNERS_NAME)
  return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) {
  if (error != cudaSuccess) cudaPeekAtLastError();
#define OWNERS_TEXT(name, value, text) \
  if (error == name) return text;
  OWNERS_ERRORS(OWNERS_TEXT)
  return "unrecognized error code";
}
