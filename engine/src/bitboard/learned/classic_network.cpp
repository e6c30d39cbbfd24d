#include "bitboard/learned/classic_network.hpp"

namespace othorro {

ClassicNetwork::ClassicNetwork(std::span<const std::uint8_t, weight_count> weights) : weights_(weights.data()) {
  for (int place = 0; place < views * pattern_count; ++place) {
    int power = 1;
    for (std::uint64_t left = patterns[place % pattern_count]; left != 0; left &= left - 1, power *= 3) {
      const int square = turned_square(std::countr_zero(left), place / pattern_count);
      const int bit = 1 << square % 8;
      for (int columns = bit; columns < 256; columns = (columns + 1) | bit)
        by_row_[square / 8][columns][place] += power;
    }
  }
}

}  // namespace othorro
