#include "base/core/printable.hpp"

namespace othorro {

std::string printable(std::string_view text, std::size_t max_bytes) {
  std::string line;
  for (const char byte : text.substr(0, max_bytes)) {
    if (byte != ' ' && (byte < '\t' || byte > '\r')) {
      line += byte > ' ' && byte <= '~' ? byte : '?';
    } else if (!line.empty() && line.back() != ' ') {
      line += ' ';
    }
  }
  if (line.ends_with(' ')) line.pop_back();
  return text.size() > max_bytes ? line + "..." : line;
}

}  // namespace othorro
