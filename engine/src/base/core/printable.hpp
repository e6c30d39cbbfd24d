// Text from outside, made safe to quote.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace othorro {

/// Another program's `text`, made safe for a message: one line of printable ASCII, cut after `max_bytes`.
std::string printable(std::string_view text, std::size_t max_bytes = 60);

}  // namespace othorro
