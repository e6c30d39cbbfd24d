// The portable kernels, from the copies that hold the faults.
#include "faults.hpp"

#include "bitboard/isa/portable.cpp"  // NOLINT(bugprone-suspicious-include)
