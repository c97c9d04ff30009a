// SIMT: what threads compute, and each of their faults beside a correct twin.
#include "common.h"

template <typename T>
T* Pointer(uint64_t count, owners::Site site = owners::Site::Here()) {
  return Global<T>(count, site).GetPhyAddr(0);
}
template <typename T>
T* Shared(uint32_t count, owners::Site site = owners::Site::Here()) {
  return reinterpret_cast<T*>(Buffer<T>(count, site).GetPhyAddr());
}
void Finish() { PipeBarrier<PIPE_ALL>(); }

template <typename T>
__simt_vf__ LAUNCH_BOUND(2048) void Double(volatile T* y, T* x, uint32_t count) {
  for (uint32_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    y[i] = x[i] + x[i];
  }
}

SCENARIO_ON(3, CoresShareAGridStrideLoop) {
  half *x = Pointer<half>(1000);
  half *y = Pointer<half>(1000);
  asc_vf_call<Double<half>>(dim3(100), y, x, 1000);
  SyncAll();
  for (int i = 0; i < 1000; i++) CHECK(y[i] == 2 * (i + 1));
}

template <typename T>
void DoubleIfWide(int64_t* y, int64_t* x) {
  if constexpr (sizeof(T) == 8) asc_vf_call<Double<int64_t>>(dim3{4}, y, x, 4);
}

SCENARIO(AFunctionNamedOnlyInATemplatesBranch) {
  int64_t* y = Pointer<int64_t>(4);
  DoubleIfWide<double>(y, Pointer<int64_t>(4));
  Finish();
  CHECK(y[3] == 8);
}

void Coordinates(int* y) {
  y[(threadIdx.z * blockDim.y + threadIdx.y) * Simt::GetThreadNum() + threadIdx.x] =
      Simt::GetThreadIdx<2>() * 100 + Simt::GetThreadIdx<1>() * 10 + Simt::GetThreadIdx();
}

SCENARIO(ThreadsHaveThreeCoordinates) {
  int* y = Pointer<int>(24);
  Simt::VF_CALL<Coordinates>(Simt::Dim3{4, 3, 2}, y);
  Finish();
  CHECK(y[0] == 0 && y[5] == 11 && y[23] == 123);
}

SCENARIO(TooManyThreads) {
  asc_vf_call<Coordinates>({64, 33}, nullptr);  // want crash: at most 2048 threads, not 64 x 33 x 1
}

SCENARIO(IndexOutsideAThread) {
  CHECK(threadIdx.x == 0);  // want warning unsupported: outside asc_vf_call
}

SCENARIO(ThreadRunsPastItsBuffer) {
  auto run = [](half* x, float* y) {
    y[threadIdx.x] =                          // want out-of-bounds: writes bytes [32,36) of a UB buffer of 32 bytes
        static_cast<float>(x[threadIdx.x]);  // want out-of-bounds: reads bytes [16,18) of gm
  };
  owners::simt::Call(9, +run, Pointer<half>(8), Shared<float>(8));
}

// Each thread takes its neighbour's value.
void Rotate(int* y, int* shared) {
  asc_stcg(shared + threadIdx.x, threadIdx.x);
  asc_syncthreads();
  y[threadIdx.x] = shared[(threadIdx.x + 1) % blockDim.x];
}

SCENARIO(BarrierOrdersThreads) {
  int* y = Pointer<int>(2048);
  for (int turn = 0; turn < 2; turn++) asc_vf_call<Rotate>(2048, y, Shared<int>(2048));
  Finish();
  for (int i = 0; i < 2048; i++) CHECK(y[i] == (i + 1) % 2048);
}

SCENARIO(BarrierIsMissing) {
  auto run = [](int* shared) {
    shared[threadIdx.x] = 7;  // want race: thread 1 writes byte 4 of a UB buffer, which thread 0 reads
    if (threadIdx.x < 63) CHECK(shared[threadIdx.x + 1] != 0);
  };
  owners::simt::Call(64, +run, reinterpret_cast<int*>(Filled<int>(64).GetPhyAddr()));
}

SCENARIO(BarrierInABranch) {
  auto run = [] {
    if (threadIdx.x < 40) asc_syncthreads();  // want barrier-divergence: thread 0 waits at this barrier, but thread 40
  };
  owners::simt::Call(64, +run);
}

SCENARIO(UpdateIsLost) {  // order-dependent
  auto run = [](int* sum) {
    *sum += 1;  // want race: thread 1 reads byte 0 of gm, which thread 0 writes
  };
  owners::simt::Call(64, +run, Pointer<int>(1));
}

SCENARIO(ThreadsStoreOneValue) {
  owners::simt::Call(64, +[](int* flag) { *flag = 5; }, Pointer<int>(1));
}

SCENARIO(ThreadsStoreDifferentValues) {
  auto run = [](int* last) {
    *last = threadIdx.x;  // want race: thread 1 writes byte 0 of gm, which thread 0 writes
  };
  owners::simt::Call(64, +run, Pointer<int>(1));
}

SCENARIO_ON(2, CoresWriteTheSameBytes) {  // order-dependent
  auto run = [](int* y) {
    y[threadIdx.x] = 100 + blockIdx.x;  // want race: on core 1 writes byte 0 of gm
  };
  owners::simt::Call(8, +run, Pointer<int>(8));
}

// Each thread clears its own element, and then all mark the same one.
SCENARIO(ThreadsEndOnTheSameValue) {
  auto run = [](volatile int* y) {
    y[threadIdx.x] = 0;
    y[5] = 1;
  };
  owners::simt::Call(8, +run, Pointer<int>(8));
}

SCENARIO(ThreadsEndOnDifferentValues) {
  auto run = [](volatile int* y) {
    y[5] = 1;  // want race: thread 5 writes byte 20 of gm, which thread 0 writes
    y[threadIdx.x] = 0;
  };
  owners::simt::Call(8, +run, Pointer<int>(8));
}

SCENARIO(ReadingTheSqueezeCountWaitsForTheVectorUnit) {
  auto x = Buffer(8);
  Duplicate(x, 1.0f, 8);
  GetSpr<SpecialPurposeReg::AR>();
  CHECK(x.GetValue(0) == 1);
}

SCENARIO(CopyOutDoesNotWaitForThreads) {
  auto x = Buffer(8);
  owners::simt::Call(8, +[](float* x) { x[threadIdx.x] = 1; }, reinterpret_cast<float*>(x.GetPhyAddr()));
  DataCopy(Global<float>(8), x, 8);  // want race: no V_MTE3 wait
}

SCENARIO(CopyOutWaitsForThreads) {
  auto x = Buffer(8);
  owners::simt::Call(8, +[](float* x) { x[threadIdx.x] = 1; }, reinterpret_cast<float*>(x.GetPhyAddr()));
  Pass<HardEvent::V_MTE3>();
  DataCopy(Global<float>(8), x, 8);
}

SCENARIO(ThreadStoresWhatNobodyWrote) {
  auto run = [](half* y, half* x) {
    y[threadIdx.x] = x[threadIdx.x] * x[threadIdx.x];  // want uninitialized: bytes [0,16) of gm
  };
  owners::simt::Call(8, +run, Pointer<half>(8), Shared<half>(16));
}

SCENARIO(ThreadsLeaveAGap) {  // leaves undefined [{28 32}]
  auto x = Buffer(8);
  owners::simt::Call(7, +[](float* x) { x[threadIdx.x] = 1; }, reinterpret_cast<float*>(x.GetPhyAddr()));
  Finish();
  DataCopy(Global<float>(8), x, 8);  // want uninitialized: bytes [28,32) of gm
}

void Atomics(volatile uint32_t* words, half* sum) {
  const uint32_t i = threadIdx.x;
  asc_atomic_add(words, i);
  asc_atomic_sub(words + 1, 1);
  if (words[2] < i) Simt::AtomicMax(words + 2, i);
  asc_atomic_or(words + 3, 1u << i % 8);
  asc_atomic_inc(words + 4, 9);
  asc_atomic_dec(words + 5, 9);
  for (uint32_t old = words[6], seen; (seen = asc_atomic_cas(words + 6, old, old + 2)) != old;) old = seen;
  asc_atomic_add(sum, 0.5f);
}

SCENARIO_ON(2, AtomicsDoNotRace) {
  uint32_t* words = Pointer<uint32_t>(7);
  half* sum = Pointer<half>(1);
  asc_vf_call<Atomics>(64, words, sum);
  SyncAll();
  CHECK(words[0] == 1 + 63 * 64 && words[1] == 2u - 128 && words[2] == 63 && words[3] == 255);
  CHECK(words[4] == (5 + 128) % 10 && words[5] == (6 + 130 - 128) % 10 && words[6] == 7 + 256 && *sum == 65);
}

SCENARIO(CountIsReadBeforeABarrier) {
  auto run = [](int* count, int* y) {
    asc_atomic_add(count, 1);
    if (threadIdx.x == 0) *y = *count;  // want race: which thread 63 updates atomically
  };
  int* count = Pointer<int>(1);
  owners::simt::Call(64, +run, count, Pointer<int>(1));
}

SCENARIO(ThreadWaitsForALaterOne) {
  auto run = [](volatile int* flag) {
    while (threadIdx.x == 0 && *flag != 0) continue;  // want warning unsupported: waits in a loop
    asc_atomic_exch(flag, 0);
  };
  owners::simt::Call(64, +run, Pointer<int>(1));
}

void Warps() {
  const int lane = laneid(), index = threadIdx.x;
  const bool full = index < 32;
  CHECK(asc_activemask() == (full ? 0xffffffff : 0xff));
  CHECK(asc_shfl(index, 9, 8) == index / 8 * 8 + 1);
  CHECK(asc_shfl_up(index, 2, 8) == (lane % 8 < 2 ? index : index - 2));
  CHECK(asc_shfl_down(float(index), 3, 4) == (lane % 4 == 0 ? index + 3 : index));
  CHECK(asc_shfl_xor(half(index), 5) == (index ^ 5));
  CHECK(asc_ballot(lane % 4 == 1) == (full ? 0x22222222 : 0x22));
  CHECK(asc_all(lane < 8) == !full);
  CHECK(asc_any(lane == 20) == full);
  if (lane % 2 == 1) CHECK(asc_reduce_add(lane) == (full ? 256 : 16));
  CHECK(asc_reduce_max(index) == (full ? 31 : 39));
}

SCENARIO(WarpCallsSeeTheActiveLanes) { asc_vf_call<Warps>(40); }

bool Near(float got, double want) { return fabsf(got - want) <= 2e-7 * fabsf(want); }

void Numbers() {
  CHECK(__float2int_rn(2.5f) == 2 && __float2int_rna(2.5f) == 3 && __float2int_rd(-0.5f) == -1);
  CHECK(__float2uint_rz(-3) == 0 && __float2int_ru(1e20f) == 2147483647 && __half2ll_rn(ASCRT_NAN_FP16) == 0);
  CHECK(__int2half_rn(4099) == 4100 && __int2half_rz(4099) == 4096 && __float2float_ru(1.25f) == 2);
  CHECK(isinf(__float2half_rn_sat(1e6f)));
  SetCtrlSpr<60, 60>(0);
  CHECK(__float2half_rn_sat(1e6f) == 65504 && isinf(__float2half_rn(1e6f)));
  CHECK((Simt::Cast<bfloat16_t, float, RoundMode::CAST_EVEN>(257) == 256));
  CHECK(__hmax(half(1), ASCRT_NAN_FP16) == 1 && __hisnan(__hmax_nan(half(1), ASCRT_NAN_FP16)));
  CHECK(Near(erfinvf(0.5f), 0.4769362762044699) && Near(erfinvf(-0.9375f), -1.3171503349861307));
  CHECK(sinpif(3) == 0 && cospif(1) == -1 && Near(sinpif(-1.25f), 0.7071067811865476) && rsqrtf(4) == 0.5f);
  CHECK(__umulhi(1u << 31, 6) == 3 && __mulhi(-1, 1) == -1 && __clz(1) == 31 && __brev(6u) == 0x60000000);
  CHECK(__byte_perm(0x33221100, 0x77665544, 0x7250) == 0x77225500 && __popc(7u) == 3 && __ffs(8) == 4);
  uint32_t magic, shift;
  GetUintDivMagicAndShift(magic, shift, 7u);
  for (uint32_t n : {0u, 6u, 7u, 1000u, 2147483647u}) CHECK(Simt::UintDiv(n, magic, shift) == n / 7);
}

SCENARIO(ScalarCallsOfTheDeviceCompiler) {
  CHECK(min(3, int64_t{-2}) == -2 && max(1.5f, 1) == 1.5f && sqrt(2.25f) == 1.5f && sqrt(int64_t{24}) >> 1 == 2 && bcnt1(11) == 3 && clz(1) == 63);
  CHECK(GetScalarBitcodeValue(1.0f) == 0x3f800000 && (GetScalarBitcodeValue<uint16_t, half>(0x3c00) == 1));
  static_assert(VECTOR_REG_WIDTH_2XVL == 512 && std::is_same_v<TypeFromId<DT_BF16>::type, bfloat16_t>);
  uint64_t kept;
  GatherMask(Buffer(64), Filled(64), 1, false, 0, {1, 1, 8, 0}, kept);
  CHECK(AscendCUtils::GetRsvdCnt() == 32);
}

SCENARIO(ThreadsConvertAndCompute) { asc_vf_call<Numbers>(1); }
