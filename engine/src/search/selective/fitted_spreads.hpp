// Written by tools/train/fit_probcut.cpp.
#pragma once

#include "search/selective/probcut.hpp"

namespace othorro {

inline constexpr SpreadTerms spread_weights{1.99, 0.28, -2.74, 0.91, -0.27, 0.20, -0.71, 0.29, 0.13};

}  // namespace othorro
