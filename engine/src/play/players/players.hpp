// How a player that cannot be made is refused.
#pragma once

#include <string>
#include <string_view>

#include "othorro/player.hpp"

namespace othorro {

[[noreturn]] void refuse_player(std::string_view name, const std::string& why);

}  // namespace othorro
