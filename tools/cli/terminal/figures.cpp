#include "terminal/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

namespace othorro::cli {
namespace {

struct Unit {
  double size;
  std::string_view suffix;
};

/// Three significant digits, in the largest unit that fits. The units ascend.
std::string in_units(double value, std::span<const Unit> units) {
  Unit chosen = units.front();
  for (const Unit& unit : units) {
    if (value >= unit.size * 0.9995) chosen = unit;
  }
  value /= chosen.size;
  if (value >= 1e6) return fmt::format("{:.0e}{}", value, chosen.suffix);
  const int decimals = chosen.suffix.empty() || value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
  return fmt::format("{:.{}f}{}", value, decimals, chosen.suffix);
}

}  // namespace

std::string format_time(double seconds) {
  constexpr std::array<Unit, 7> units = {
      {{1e-6, " us"}, {1e-3, " ms"}, {1, " s"}, {60, " min"}, {3600, " h"}, {86400, " days"}, {31557600, " years"}}};
  return in_units(seconds, units);
}

std::string format_amount(double amount) {
  constexpr std::array<Unit, 6> units = {{{1, ""}, {1e3, " k"}, {1e6, " M"}, {1e9, " G"}, {1e12, " T"}, {1e15, " P"}}};
  return in_units(amount, units);
}

std::string format_rate(std::uint64_t count, double seconds) {
  return format_amount(static_cast<double>(count) / std::max(seconds, 1e-9)) + "/s";
}

}  // namespace othorro::cli
