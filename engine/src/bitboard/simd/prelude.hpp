// Every header that the kernels use from outside simd/ and kernels/.
//
// A backend includes this before it switches the compiler to its instruction set. An inline function that was first
// seen after the switch would be compiled for that set, and the linker could keep that copy for the whole program.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "bitboard/kernels.hpp"
#include "othorro/limits.hpp"
