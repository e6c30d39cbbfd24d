// Reads the numbers in flags, players' names, protocols and files.
#pragma once

#include <charconv>
#include <concepts>
#include <limits>
#include <optional>
#include <string_view>

namespace othorro {

/// The whole of `text` as a decimal number in least..most, whatever the locale. A space or a plus sign is refused.
template <std::integral Number>
std::optional<Number> number_in(std::string_view text, Number least = std::numeric_limits<Number>::min(),
                                Number most = std::numeric_limits<Number>::max()) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size() && value >= least && value <= most) return value;
  return std::nullopt;
}

/// The same for a score or a weight, which may be written with a plus sign.
template <std::signed_integral Number>
std::optional<Number> signed_number_in(std::string_view text, Number least = std::numeric_limits<Number>::min(),
                                       Number most = std::numeric_limits<Number>::max()) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return number_in(text, least, most);
}

/// The same as number_in for a number that may have a point and an exponent: "0.5" or "1e-3".
std::optional<double> number_in(std::string_view text, double least, double most);

}  // namespace othorro
