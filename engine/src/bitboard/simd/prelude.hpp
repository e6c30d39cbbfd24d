// Every header that the kernels use from outside their own folders.
//
// A unit of isa/ includes this before it switches the compiler to its instruction set. An inline function that was
// first seen after the switch would be compiled for that set, and the linker could keep that copy for the whole
// program.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/runtime/pacer.hpp"
#include "bitboard/kernels.hpp"
#include "othorro/limits.hpp"
