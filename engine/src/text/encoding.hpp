// Converts text between encodings, through the C library.
#pragma once

#include <string>
#include <string_view>

namespace othorro::text {

/// `bytes` in the encoding `to`, as far as they are valid in `from`. The names are those of iconv.
std::string convert(std::string_view bytes, const char* from, const char* to);

}  // namespace othorro::text
