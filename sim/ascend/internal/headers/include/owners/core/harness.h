// The main function of a kernel that is launched from a manifest. Package harness in Go writes the
// rest of it, and sends each case's values to standard input in the order that they are read here.
#pragma once

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "owners/core/launch.h"

namespace owners::harness {

inline void Receive(void* to, uint64_t size) {
  for (uint8_t* at = static_cast<uint8_t*>(to); size > 0;) {
    ssize_t got = read(STDIN_FILENO, at, size < 1u << 30 ? size : 1u << 30);
    if (got <= 0) abort();
    at += got;
    size -= got;
  }
}

template <typename T>
T Receive() {
  T value;
  Receive(&value, sizeof value);
  return value;
}

// Send writes some bytes that will not change again to descriptor 4. Where it can, it lends the reader their pages.
inline ssize_t Send(uint8_t* data, size_t size) {
#ifdef SPLICE_F_GIFT
  const iovec part = {data, size};
  if (const ssize_t lent = vmsplice(4, &part, 1, 0); lent > 0) return lent;
#endif
  return write(4, data, size);
}

struct Buffer {
  Allocation* allocation;

  explicit Buffer(const char* name) : allocation(AllocateGlobal(Receive<uint64_t>(), name, Site::Here())) {
    bool undefined = Receive<bool>();
    allocation->scratch = !Receive<bool>();
    ExpectFullUse(allocation);
    Receive(allocation->data, allocation->size);
    if (undefined) MarkUndefined(allocation);
  }

  // Return sends an output back.
  void Return() const {
    for (uint64_t sent = 0; !allocation->scratch && sent < allocation->size;) {
      uint64_t left = allocation->size - sent;
      ssize_t put = Send(allocation->data + sent, left < 1u << 30 ? left : 1u << 30);
      if (put <= 0) abort();
      sent += put;
    }
  }

  template <typename Parameter>
  Parameter As() const {
    static_assert(std::is_pointer_v<Parameter>, "the case gives a buffer, but the entry takes no pointer there");
    return (Parameter)allocation->data;
  }
};

template <typename T>
struct Scalar {
  T value = Receive<T>();

  template <typename Parameter>
  Parameter As() const {
    static_assert(!std::is_pointer_v<Parameter>, "the case gives a value, but the entry takes a pointer there");
    return static_cast<Parameter>(value);
  }
};

// Struct lies in global memory, where an entry that takes a pointer expects it.
template <typename T>
struct Struct {
  T* value;

  explicit Struct(const char* name)
      : value(reinterpret_cast<T*>(AllocateGlobal(sizeof(T), name, Site::Here())->data)) {}

  template <typename Parameter>
  Parameter As() const {
    if constexpr (std::is_pointer_v<Parameter>) {
      return (Parameter)value;
    } else {
      return *value;
    }
  }
};

// Field converts the case's next number for a member like `like`. It ends the program with status
// 3 where the number does not fit, having sent the field's index.
template <typename T>
T Field(T, uint32_t index) {
  static_assert(!std::is_pointer_v<T>, "the member is an array or a pointer");
  bool real = Receive<bool>();
  double approximate = Receive<double>();
  int64_t exact = Receive<int64_t>();
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    T value = static_cast<T>(real ? static_cast<int64_t>(approximate) : exact);
    if (static_cast<double>(value) != approximate) _exit(write(4, &index, sizeof index) > 0 ? 3 : 1);
    return value;
  } else {
    return static_cast<T>(approximate);
  }
}

// The compiler's complaint about this type tells Go how many arguments the entry takes.
template <int takes, bool fits>
struct Arity;
template <int takes>
struct Arity<takes, true> {};

template <int index, typename... Types>
struct Nth;
template <int index, typename First, typename... Rest>
struct Nth<index, First, Rest...> : Nth<index - 1, Rest...> {};
template <typename First, typename... Rest>
struct Nth<0, First, Rest...> {
  using Type = std::remove_cv_t<std::remove_reference_t<First>>;
};

template <typename... Parameters>
struct Signature {
  static constexpr int kCount = sizeof...(Parameters);
  template <int index>
  using Parameter = typename Nth<index, Parameters...>::Type;
};

template <typename Result, typename... Parameters>
Signature<Parameters...> SignatureOf(Result (*)(Parameters...));

inline LaunchConfig ReceiveConfig() {
#ifdef F_SETPIPE_SZ
  // Wider pipes move large tensors in fewer turns.
  fcntl(STDIN_FILENO, F_SETPIPE_SZ, 1 << 20);
  fcntl(4, F_SETPIPE_SZ, 1 << 20);
#endif
  return {Receive<uint32_t>(), Receive<uint64_t>(), KERNEL_TYPE_MAX, true};
}

}  // namespace owners::harness
