// The word and rows kernels, compiled for formulas.
#include "isa/formula_lanes.hpp"

#include "claims/row_claims.hpp"
#include "claims/word_claims.hpp"
