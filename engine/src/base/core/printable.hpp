// Text from outside, made safe to quote.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace othorro {

/// Another program's `text`, made safe for a message: one line of printable ASCII, cut after `max_bytes`.
inline std::string printable(std::string_view text, std::size_t max_bytes = 60) {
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
