// The flags that give a command its positions.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "flags/command.hpp"
#include "othorro/engine.hpp"
#include "othorro/game.hpp"
#include "othorro/reader.hpp"
#include "othorro/records.hpp"
#include "report/results.hpp"

namespace othorro::cli {

/// Where a command's positions come from. A game stands for its last position, or for that of --ply.
class PositionFlags {
 public:
  /// --size, --flat, --torus, --position, --file, --side, --moves and --ply.
  void declare(Flags& flags);
  /// --sizes, with which the positions are the starts of several boards.
  void declare_sizes(Flags& flags);
  [[nodiscard]] bool has_sizes() const { return !sizes_.empty(); }

  /// Visits each position in order, after --moves. In a file, bad text or an Error from `visit` is reported with its
  /// line, and the rest is still done. The result is the worst status.
  Exit for_each(const Engine& engine, const std::function<Exit(const Position&)>& visit) const;
  /// The same, with the text that follows the side on a position's line, such as ";D1 4 ;D2 12".
  Exit for_each_with_fields(const Engine& engine,
                            const std::function<Exit(const Position&, std::string_view fields)>& visit) const;
  /// The same, with the start and the moves that lead there: those of the file, then --moves.
  Exit for_each_game(const Engine& engine, const std::function<Exit(const Game&)>& visit) const;
  /// The one position, after --moves. A file of several is an Error.
  [[nodiscard]] Position only(const Engine& engine) const { return only_game(engine).position(); }
  /// The same, with its start and moves.
  [[nodiscard]] Game only_game(const Engine& engine) const;
  /// The entry that is being visited: its number in its file, from 1, those that could not be read included.
  [[nodiscard]] int number() const { return number_; }
  /// The keys that say which position of that entry a result is for.
  [[nodiscard]] Json keys_of(const Position& position) const { return position_as_json(number_, position); }
  /// Who played its game.
  [[nodiscard]] const PlayerNames& players() const { return players_; }
  /// Whether --moves or --ply takes a position elsewhere.
  [[nodiscard]] bool moves_on() const { return !moves_.empty() || ply_; }

  /// All the games of another file, read as --file would be. Bad ones are reported, and then the file is an Error.
  [[nodiscard]] std::vector<Game> games_in(const Engine& engine, const std::string& path) const;

 private:
  using Visit = std::function<Exit(const GameRecord&)>;

  [[nodiscard]] RecordOptions record_options() const;
  void settle(const GameRecord& record, const std::string& source) const;
  void note_once(const std::string& where, const std::string& message) const;
  [[nodiscard]] Position after_moves(const Engine& engine, const GameRecord& record) const;
  [[nodiscard]] Game game_after_moves(const Engine& engine, const GameRecord& record) const;
  [[nodiscard]] GameRecord start_of(int size) const;
  GameRecord start_of_moves(const Engine& engine) const;
  Exit for_each_size(const Visit& visit) const;
  Exit for_each_in_file(const Engine& engine, const std::string& path, bool picks_size, const Visit& visit) const;
  Exit for_each_record(const Engine& engine, bool uses_fields, const Visit& visit) const;

  std::optional<int> size_;
  std::optional<std::string> text_;
  std::optional<std::string> path_;
  std::optional<Side> side_;
  std::string moves_;
  std::optional<std::size_t> ply_;
  std::vector<int> sizes_;
  bool flat_ = false;
  bool torus_ = false;
  mutable int number_ = 1;
  mutable PlayerNames players_;
  mutable std::set<std::string> noted_;
};

}  // namespace othorro::cli
