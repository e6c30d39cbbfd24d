// What the NBoard client and the server share.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "othorro/notation.hpp"
#include "othorro/words.hpp"

namespace othorro::nboard {

/// The deepest midgame search that can be asked for.
inline constexpr int deepest = 60;

/// "F5", or "PA" for a pass.
inline std::string name_of(Move move) { return move.is_pass() ? "PA" : text::upper(to_string(move)); }

/// The text before the first of the separators, and the text after it, each without spaces around it.
inline std::pair<std::string_view, std::string_view> cut(std::string_view line, std::string_view separators = " \t") {
  line = text::trimmed(line);
  const std::size_t end = line.find_first_of(separators);
  if (end == std::string_view::npos) return {line, {}};
  return {text::trimmed(line.substr(0, end)), text::trimmed(line.substr(end + 1))};
}

}  // namespace othorro::nboard
