// Words for people about sides, boards and searches.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "othorro/search.hpp"

namespace othorro {
inline namespace report {

/// Texts and whole numbers, end to end: joined("depth ", 3).
template <class... Parts>
std::string joined(const Parts&... parts) {
  std::string text;
  const auto add = [&text]<class Part>(const Part& part) {
    if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (add(parts), ...);
  return text;
}

/// Colours a text by ANSI (SGR) codes, such as "1;31", or leaves it as it is.
using Paint = std::string (*)(std::string_view codes, std::string_view text);
std::string unpainted(std::string_view codes, std::string_view text);

/// "+3", "+0" or "-3".
std::string signed_text(int value);
/// "1 move", "2 moves".
std::string counted(std::uint64_t count, std::string_view noun);

/// "Black" or "White".
std::string side_name(Side side);
/// "torus" or "flat".
std::string topology_name(const Position& position);
/// "Black wins", "White wins" or "a draw".
std::string describe(Winner winner);
/// "8x8 torus" or "8x8 flat board".
std::string describe_board(const Position& position);
/// "8x8 torus, Black to move".
std::string describe(const Position& position);
/// "Black (#) 4, White (O) 1".
std::string describe_discs(const Position& position);
/// "learned", "function", or a weighted sum in the form that --eval takes.
std::string evaluation_name(const AnyEvaluation& evaluation);
/// What sets a search apart from the usual one: ", best-first order, evaluation mobility=2,...", or nothing.
std::string describe_variation(MoveOrder order, const std::optional<EvaluationWeights>& weights, bool learned = false);

}  // namespace report
}  // namespace othorro
