// What the headers of the vendor's libraries add to namespace optiling. This is not precompiled: in a
// kernel's header that comes before it, these names mean the plain structs.
#pragma once

namespace optiling {
using library::ConfusionTransposeTiling;
using library::LayerNormSeparateTiling;
using library::LogSoftMaxTiling;
using library::SoftMaxTiling;
using library::TCubeTiling;
using library::TopkTiling;
}  // namespace optiling
