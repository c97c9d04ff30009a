// Asynchronous copies that a group of threads makes together.
#pragma once

#include "../cooperative_groups.h"
#include "../owners/async_copy.h"

#ifdef __CUDA__
namespace cooperative_groups {

template <class Group, class T, class Size>
OWNERS_DEVICE void memcpy_async(const Group& group, T* to, const T* from, const Size& bytes) {
  owners::StartCopies(to, from, bytes, group.thread_rank(), group.size());
  __pipeline_commit();
}

// This form counts elements, and copies the fewer.
template <class Group, class T, class Room, class Count>
OWNERS_DEVICE void memcpy_async(const Group& group, T* to, const Room& room, const T* from, const Count& count) {
  cooperative_groups::memcpy_async(group, to, from, sizeof(T) * min(size_t(room), size_t(count)));
}

template <unsigned kNewest, class Group>
OWNERS_DEVICE void wait_prior(const Group& group) {
  __pipeline_wait_prior(kNewest);
  group.sync();
}

template <class Group>
OWNERS_DEVICE void wait(const Group& group) {
  wait_prior<0>(group);
}

}  // namespace cooperative_groups
#endif
