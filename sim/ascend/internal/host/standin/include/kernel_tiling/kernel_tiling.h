// The libraries' plain tiling structs, by the global names that a kernel knows. Namespace optiling has
// classes of the same names, so these are not precompiled.
#pragma once

using AscendC::tiling::ConfusionTransposeTiling;
using AscendC::tiling::LayerNormSeparateTiling;
using AscendC::tiling::LogSoftMaxTiling;
using AscendC::tiling::Mc2CcTiling;
using AscendC::tiling::Mc2InitTiling;
using AscendC::tiling::SoftMaxTiling;
using AscendC::tiling::TCubeTiling;
using AscendC::tiling::TopkTiling;
