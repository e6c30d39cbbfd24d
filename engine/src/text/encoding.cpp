#include "text/encoding.hpp"

#include <iconv.h>

#include <cstdint>

#include "othorro/error.hpp"

namespace othorro::text {

std::string convert(std::string_view bytes, const char* from, const char* to) {
  constexpr std::size_t longest_character = 4;
  std::string input(bytes);
  std::string output(longest_character * input.size(), '\0');
  char* in = input.data();
  char* out = output.data();
  std::size_t in_left = input.size();
  std::size_t out_left = output.size();

  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw Error(std::string("the C library cannot convert ") + from + " to " + to);
  }
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  output.resize(output.size() - out_left);
  return output;
}

}  // namespace othorro::text
