// One scenario of the tensor API a launch, for the tests beside this folder. The inputs arrive in a and b, and
// dst is copied out whole, so that a test also sees what a call should have left alone.
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kBytes = 8192;

struct Request {
  char name[32];
  uint64_t n[10];
};

struct Scene {
  Request request;
  // Nobody has written `blank`, and `small` holds 64 floats.
  LocalTensor<float> dst, a, b, blank, small;
};

template <typename T>
LocalTensor<T> As(const LocalTensor<float>& tensor) {
  return tensor.ReinterpretCast<T>();
}

#define SCENARIO(title) if (__builtin_strcmp(request.name, title) == 0)
#define THEN PipeBarrier<PIPE_ALL>();

#include "vector_basic.h"
#include "vector_faults.h"
#include "vector_library.h"

extern "C" __global__ __aicore__ void probe(GM_ADDR request, GM_ADDR a, GM_ADDR b, GM_ADDR dst) {
  TPipe pipe;
  Scene scene;
  scene.request = *reinterpret_cast<Request*>(request);
  LocalTensor<float>* tensors[] = {&scene.dst, &scene.a, &scene.b, &scene.small, &scene.blank};
  TBuf<TPosition::VECCALC> buffers[5];
  for (int i = 0; i < 5; i++) {
    pipe.InitBuffer(buffers[i], tensors[i] == &scene.small ? 256 : kBytes);
    *tensors[i] = buffers[i].Get<float>();
  }
  GM_ADDR addresses[] = {dst, a, b, a};
  GlobalTensor<float> global[4];
  for (int i = 0; i < 4; i++) {
    global[i].SetGlobalBuffer(reinterpret_cast<__gm__ float*>(addresses[i]));
    DataCopy(*tensors[i], global[i], tensors[i]->GetSize());
  }
  THEN Basic(scene);
  Library(scene, global[1]);
  Faults(scene);
  THEN DataCopy(global[0], scene.dst, scene.dst.GetSize());
}
