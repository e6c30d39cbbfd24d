// The engine's own players, by name.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "othorro/player.hpp"

namespace othorro {

/// Null if `name` is of no kind that is known here. A known kind with a bad argument is an Error.
std::unique_ptr<Player> make_own_player(std::string_view name, const PlayerOptions& options);

[[noreturn]] void refuse_player(std::string_view name, const std::string& why);

}  // namespace othorro
