// Vector functions: the stretch of a kernel in which registers live, and what must hold within one.
#pragma once

#include "owners/core/instruction.h"
#include "owners/core/tensor.h"

namespace owners::reg {

inline constexpr uint32_t kRegisterBytes = 256;

// Function is what one core remembers until its vector function ends.
class Function {
 public:
  // A vector function may be called like any other, so its end shows only in its registers' lives.
  void AddRegister() { registers_++; }
  void DropRegister() {
    if (--registers_ == 0) End();
  }

  bool HasRegisters() const { return registers_ > 0; }

  void End() {
    for (uint32_t i = 0; i < heldCount_; i++) {
      Error(Rule::kUnalignedSequence, held_[i].site,
            "the last %u bytes of this unaligned store never reach UB: the vector function ends without a flush "
            "(StoreUnAlignPost or asc_storeunalign_post)",
            held_[i].size);
    }
    heldCount_ = 0;
    OrderStoresBeforeLoads();
  }

  // Hold notes bytes that wait in a carry register, and returns the ticket that Settle takes. The note is kept
  // here because a carry register may be flushed through a copy.
  uint32_t Hold(uint32_t size, Site site) {
    if (heldCount_ == kMostNotes) End();
    held_[heldCount_++] = {++tickets_, size, site};
    return tickets_;
  }
  void Settle(uint32_t ticket) {
    for (uint32_t i = 0; i < heldCount_; i++) {
      if (held_[i].ticket == ticket) held_[i] = held_[--heldCount_];
    }
  }

  void NoteStore(const void* pointer, uint32_t size, const void* source, Site site) {
    const uint32_t begin = LocalAddress(pointer);
    for (uint32_t i = 0; i < storeCount_; i++) {
      Store& earlier = stores_[i];
      if (earlier.source == source && earlier.site.Line() == site.Line() && earlier.begin <= begin &&
          begin <= earlier.end) {
        if (earlier.end < begin + size) earlier.end = begin + size;
        return;
      }
    }
    if (storeCount_ < kMostNotes) stores_[storeCount_++] = {begin, begin + size, source, site};
  }

  // CheckLoad looks at the first byte alone, because the rest of a register is often fetched for nothing.
  void CheckLoad(const char* name, const void* pointer, const void* destination, Site site) const {
    const uint32_t address = LocalAddress(pointer);
    for (uint32_t i = 0; i < storeCount_; i++) {
      const Store& store = stores_[i];
      if (store.source != destination && store.begin <= address && address < store.end && BytesLeft(pointer) > 0) {
        Warning(Rule::kRace, site,
                "%s reads what line %d stored from another register in the same vector function; "
                "LocalMemBar<MemType::VEC_STORE, MemType::VEC_LOAD> or asc_mem_bar(VST_VLD) is missing between them",
                name, store.site.Line());
        return;
      }
    }
  }

  void OrderStoresBeforeLoads() { storeCount_ = 0; }

 private:
  static constexpr uint32_t kMostNotes = 32;
  struct Held {
    uint32_t ticket = 0, size = 0;
    Site site = Site::Nowhere();
  };
  struct Store {
    uint32_t begin = 0, end = 0;
    const void* source = nullptr;
    Site site = Site::Nowhere();
  };

  uint32_t registers_ = 0, tickets_ = 0, heldCount_ = 0, storeCount_ = 0;
  Held held_[kMostNotes];
  Store stores_[kMostNotes];
};

inline thread_local Function function;

// Life is a member of every register.
struct Life {
  Life() { function.AddRegister(); }
  Life(const Life&) : Life() {}
  Life& operator=(const Life&) { return *this; }
  ~Life() { function.DropRegister(); }
};

// Scope marks a vector function whose registers may have been declared outside it. The vector unit runs its scalar
// code too, on copies: a pointer that moves inside the scope is back in its place after it.
class Scope {
 public:
  __attribute__((noinline)) Scope() : callees_(static_cast<void**>(__builtin_frame_address(0)) + 2) {
    function.OrderStoresBeforeLoads();
    scalarPipe = PIPE_V;
    current_ = this;
  }
  ~Scope() {
    function.End();
    scalarPipe = outerPipe_;
    current_ = outer_;
    for (uint32_t i = 0; i < movedCount_; i++) *moved_[i].variable = moved_[i].value;
  }

  // NoteMove is called before an instruction moves a pointer. The variables of called functions do not outlive the
  // scope.
  static void NoteMove(void** variable) {
    Scope* const scope = current_;
    if (scope == nullptr || variable < scope->callees_ || scope->movedCount_ == kMostMoved) return;
    for (uint32_t i = 0; i < scope->movedCount_; i++) {
      if (scope->moved_[i].variable == variable) return;
    }
    scope->moved_[scope->movedCount_++] = {variable, *variable};
  }

 private:
  static constexpr uint32_t kMostMoved = 32;
  static inline thread_local Scope* current_ = nullptr;

  Scope* const outer_ = current_;
  const pipe_t outerPipe_ = scalarPipe;
  // The stack of the functions that the scope calls lies below this.
  void** const callees_;
  uint32_t movedCount_ = 0;
  struct {
    void **variable, *value;
  } moved_[kMostMoved];
};

// Movement is an instruction that moves bytes between UB and a register.
struct Movement : Instruction {
  Movement(const char* name, Site site) : Instruction(name, PIPE_V, site, Via::kPointer) {
    if (!OnAscend950()) {
      Fatal(Rule::kBuild, site, "%s needs vector registers, which only ascend950 has", name);
    }
  }

  void Load(Bytes to, const void* pointer, uint32_t size, uint32_t alignment, const void* destination) {
    function.CheckLoad(Name(), pointer, destination, Where());
    Fetch(to, pointer, size, alignment);
  }

  void Store(const void* pointer, Bytes from, uint32_t size, const void* source) {
    MoveBytes(Write(pointer, {size}, 1), from, size);
    function.NoteStore(pointer, size, source, Where());
  }

  void RequireAligned(const void* pointer, uint32_t alignment) const {
    if (const uint32_t past = LocalAddress(pointer) % alignment) {
      Error(Rule::kMisaligned, Where(),
            "%s needs a UB address that is a multiple of %u, but gets one that is %u past it", Name(), alignment, past);
    }
  }
};

// A call with one argument more than its function takes starts SIMT threads.
template <typename Result, typename... Parameters>
constexpr size_t ArityOf(Result (*)(Parameters...)) {
  return sizeof...(Parameters);
}

}  // namespace owners::reg

#define __VEC_SCOPE__                                    \
  if (::owners::reg::Scope owners_vector_scope; false) { \
  } else

template <auto kFunction, typename... Arguments,
          std::enable_if_t<owners::reg::ArityOf(kFunction) == sizeof...(Arguments), bool> = true>
void asc_vf_call(Arguments&&... arguments) {
  owners::reg::Scope scope;
  kFunction(static_cast<Arguments&&>(arguments)...);
}

namespace AscendC {

using ::asc_vf_call;

template <auto kFunction, typename... Arguments>
void VF_CALL(Arguments&&... arguments) {
  asc_vf_call<kFunction>(static_cast<Arguments&&>(arguments)...);
}

namespace Reg {

enum class MemType { VEC_STORE, VEC_LOAD, SCALAR_STORE, SCALAR_LOAD, VEC_ALL, SCALAR_ALL };

template <MemType kFirst, MemType kThen>
void LocalMemBar() {
  if ((kFirst == MemType::VEC_STORE || kFirst == MemType::VEC_ALL) &&
      (kThen == MemType::VEC_LOAD || kThen == MemType::VEC_ALL)) {
    owners::reg::function.OrderStoresBeforeLoads();
  }
}

}  // namespace Reg

namespace MicroAPI = Reg;

}  // namespace AscendC
