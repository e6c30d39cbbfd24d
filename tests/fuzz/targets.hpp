// A fuzz target for each parser. Each takes any bytes. A parser may refuse them with a one-line Error; whatever it
// accepts must be written back and read again unchanged.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "othorro/error.hpp"

namespace othorro::fuzz {

void positions(std::string_view bytes);
void moves(std::string_view bytes);
/// Every format of games, which the first bytes tell apart.
void records(std::string_view bytes);
void saved(std::string_view bytes);
void units(std::string_view bytes);
void proofs(std::string_view bytes);
void gtp(std::string_view bytes);
void nboard(std::string_view bytes);
void answers(std::string_view bytes);

inline void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "does not hold: %s\n", what);
  std::abort();
}

/// Runs `parse`, and says whether it accepted its input.
template <class Parse>
bool accepts(const Parse& parse) {
  try {
    parse();
    return true;
  } catch (const Error& error) {
    const std::string_view message = error.what();
    const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7f; };
    require(!message.empty() && message.size() < 500, "an error is short");
    require(std::none_of(message.begin(), message.end(), is_control), "an error is one line of plain text");
    return false;
  }
}

/// Takes the first byte off `bytes`, to choose a setting with.
inline int take_byte(std::string_view& bytes) {
  if (bytes.empty()) return 0;
  const int byte = static_cast<unsigned char>(bytes.front());
  bytes.remove_prefix(1);
  return byte;
}

}  // namespace othorro::fuzz
