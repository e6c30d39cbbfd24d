#include "othorro/number.hpp"

#include <locale>
#include <sstream>
#include <string>

namespace othorro {

// A stream, because libc++ has no std::from_chars for a double.
std::optional<double> number_in(std::string_view text, double least, double most) {
  if (text.starts_with('+') || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) return std::nullopt;
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  double value = 0;
  if (stream >> value && stream.eof() && value >= least && value <= most) return value;
  return std::nullopt;
}

}  // namespace othorro
