// The portable kernels, from the copies that hold the faults.
#include "bitboard/isa/portable.cpp"  // NOLINT(bugprone-suspicious-include)
