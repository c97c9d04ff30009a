// The main function of an operator's kernel. Every argument of the entry is a buffer in global
// memory, or null. arguments.go writes them to standard input, in the order that they are read here.
#pragma once

#include "owners/core/harness.h"

namespace owners::launcher {

using harness::Receive;

// The status for an entry that has more parameters than the operator has arguments.
constexpr int kTooFewArguments = 3;

inline harness::Buffer* ReceiveBuffer() {
  char name[256] = {};
  Receive(name, Receive<uint8_t>());
  return new harness::Buffer(name);
}

// Address becomes whatever pointer the entry takes. An entry may also take its tiling struct by value.
template <typename Parameter>
std::decay_t<Parameter> Address(uint8_t* data) {
  if constexpr (std::is_pointer_v<std::decay_t<Parameter>>) {
    return (std::decay_t<Parameter>)data;
  } else {
    return *reinterpret_cast<std::decay_t<Parameter>*>(data);
  }
}

template <typename... Parameters, size_t... positions>
void Call(void (*entry)(Parameters...), uint8_t** arguments, std::index_sequence<positions...>) {
  entry(Address<Parameters>(arguments[positions])...);
}

template <typename... Parameters>
int Main(void (*entry)(Parameters...)) {
  LaunchConfig config = harness::ReceiveConfig();
  config.type = Receive<KernelMetaType>();
  config.followKernelType = config.type == KERNEL_TYPE_MAX;

  const uint32_t bufferCount = Receive<uint32_t>();
  auto** buffers = new harness::Buffer*[bufferCount];
  for (uint32_t i = 0; i < bufferCount; i++) buffers[i] = ReceiveBuffer();
  auto receiveAddress = [&] {
    const uint32_t index = Receive<uint32_t>();
    return index < bufferCount ? buffers[index]->allocation->data : nullptr;
  };

  // A list holds the addresses of its tensors, which only this process knows.
  for (uint32_t links = Receive<uint32_t>(); links > 0; links--) {
    uint8_t* list = receiveAddress();
    uint8_t* slot = list + Receive<uint32_t>();
    uint8_t* tensor = receiveAddress();
    __builtin_memcpy(slot, &tensor, sizeof tensor);
  }

  const uint32_t argumentCount = Receive<uint32_t>();
  if (argumentCount < sizeof...(Parameters)) return kTooFewArguments;
  auto** arguments = new uint8_t*[argumentCount];
  for (uint32_t i = 0; i < argumentCount; i++) arguments[i] = receiveAddress();
  // The tiling data comes last.
  launchWorkspace = arguments[argumentCount - 2];

  if (!Launch(config, [&] { Call(ForThisCore(entry), arguments, std::index_sequence_for<Parameters...>()); })) return 0;
  for (uint32_t i = 0; i < bufferCount; i++) buffers[i]->Return();
  return 0;
}

}  // namespace owners::launcher
