// What the GTP client and the server share.
#pragma once

#include <string_view>

namespace othorro {

/// Our one extension. Its arguments are a board and a side, from which a new game starts.
inline constexpr std::string_view gtp_set_position = "othorro-set_position";

}  // namespace othorro
