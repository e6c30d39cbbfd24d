// Converts text between encodings, through the C library.
#pragma once

#include <string>
#include <string_view>

namespace othorro::text {

/// `bytes` in the encoding `to`, as far as they are valid in `from`. The names are those of iconv. Keep to
/// UTF-8, UCS-2 and UCS-4: glibc loads the others from modules, which a static program may not find.
std::string convert(std::string_view bytes, const char* from, const char* to);

}  // namespace othorro::text
