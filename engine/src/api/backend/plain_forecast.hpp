// The learned evaluation of a torus, square by square. It shares only the weights with the kernels, which it checks.
#pragma once

#include "othorro/reference.hpp"

namespace othorro {

/// For the side to move. The board must be a torus that has a model.
int plain_forecast(const reference::Board& board, Side to_move);

}  // namespace othorro
