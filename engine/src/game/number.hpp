// Reads the numbers in players' names and GTP commands.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace othorro {

/// The whole of `text` as a number in least..most.
template <typename Number>
std::optional<Number> number_in(std::string_view text, Number least, Number most) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size() && value >= least && value <= most) return value;
  return std::nullopt;
}

}  // namespace othorro
