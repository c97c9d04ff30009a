// The sizes for element-wise libraries. Each keeps some temporaries, of one repeat at the least and of the whole input
// at the most.
#include "sizing.h"

namespace AscendC {

namespace {
void Temporaries(uint32_t count, const ge::Shape& shape, uint32_t typeBytes, uint32_t& max, uint32_t& min) {
  min = count * 256;
  max = std::max<uint32_t>(min, count * shape.GetShapeSize() * typeBytes);
}
}  // namespace

void GetSigmoidMaxMinTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool, uint32_t& max, uint32_t& min) {
  Temporaries(1, shape, typeBytes, max, min);
}

void GetTanhMaxMinTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool, uint32_t& max, uint32_t& min) {
  Temporaries(typeBytes == sizeof(float) ? 1 : 4, shape, typeBytes, max, min);
}

void GetSignMaxMinTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool, uint32_t& max, uint32_t& min) {
  Temporaries(3, shape, typeBytes, max, min);
}

void GetLogMaxMinTmpSize(const ge::Shape&, uint32_t, bool, uint32_t& max, uint32_t& min) { max = min = 0; }

bool GetExpMaxMinTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool reuseSource, uint32_t& max, uint32_t& min) {
  Temporaries(typeBytes != sizeof(float) ? 4 : reuseSource ? 2 : 3, shape, sizeof(float), max, min);
  return true;
}

void GetPowerMaxMinTmpSize(const ge::Shape& base, const ge::Shape& exponent, bool integers, uint32_t, bool,
                           uint32_t& max, uint32_t& min) {
  if (!owners::host::HasRegisters()) owners::host::Lacks(__func__);
  const bool scalarBase = base.GetDimNum() == 1 && base.GetDim(0) == 1;
  max = min = integers ? 0 : 3 * sizeof(float) * (scalarBase ? exponent : base).GetShapeSize();
}

void GetPowerTmpBufferFactorSize(bool tensorBase, bool tensorExponent, bool integers, uint32_t typeBytes,
                                 uint32_t& temporaries, uint32_t& extra) {
  const bool floats = typeBytes == sizeof(float), hasScalar = !tensorBase || !tensorExponent;
  if (owners::host::HasRegisters()) {
    temporaries = integers ? 0 : floats ? 3 : 6;
    extra = 0;
  } else {
    temporaries = integers ? 6 + hasScalar : floats ? 4 + hasScalar : 14;
    extra = integers ? 0 : 256;
  }
}

void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC&, const ge::Shape& from, const ge::Shape& to,
                               uint32_t typeBytes, bool, uint32_t& max, uint32_t& min) {
  const bool copies = from.GetShapeSize() == 1 || from.GetShapeSize() == to.GetShapeSize();
  if (copies ? typeBytes == 1 : !owners::host::HasRegisters()) owners::host::Lacks(__func__);
  // On the 950, the vendor's leaves both sizes as they are for any other broadcast.
  if (copies) max = min = 0;
}

void GetFmodTmpBufferFactorSize(uint32_t typeBytes, uint32_t& temporaries, uint32_t& extra) {
  temporaries = typeBytes == sizeof(float) ? 1 : 8;
  extra = 0;
}

void GetLog2TmpBufferFactorSize(uint32_t typeBytes, uint32_t& temporaries, uint32_t& extra) {
  temporaries = typeBytes == sizeof(float) ? 0 : 2;
  extra = 0;
}

}  // namespace AscendC
