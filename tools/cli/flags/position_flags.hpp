// The flags that give a command its positions.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "flags/command.hpp"
#include "othorro/engine.hpp"
#include "othorro/reader.hpp"

namespace othorro::cli {

/// Where a command's positions come from.
class PositionFlags {
 public:
  /// --size and --flat.
  void declare_board(Flags& flags);
  /// Those, and --position, --file, --side and --moves.
  void declare(Flags& flags);

  [[nodiscard]] Topology topology() const { return flat_ ? Topology::flat : Topology::torus; }

  /// Visits each position in order, after --moves. In a file, bad text or an Error from `visit` is reported with its
  /// line, and the rest is still done. The result is the worst status.
  Exit for_each(const Engine& engine, const std::function<Exit(const Position&)>& visit) const;
  /// The same, before --moves.
  Exit for_each_start(const std::function<Exit(const Position&)>& visit) const;
  /// The one position, after --moves. A file of several is an Error.
  [[nodiscard]] Position only(const Engine& engine) const;
  /// The one position, before --moves.
  [[nodiscard]] Position only_start() const;
  /// The text of --moves.
  [[nodiscard]] const std::string& moves() const { return moves_; }

 private:
  [[nodiscard]] Position settle(ParsedPosition parsed) const;
  [[nodiscard]] Position after_moves(const Engine& engine, const Position& start) const;
  Exit for_each_in_file(const std::function<Exit(const Position&)>& visit) const;

  std::optional<int> size_;
  std::optional<std::string> text_;
  std::optional<std::string> path_;
  std::optional<Side> side_;
  std::string moves_;
  bool flat_ = false;
  mutable bool side_noted_ = false;
};

}  // namespace othorro::cli
