// The commands of the NBoard server, one at a time.
#pragma once

#include "othorro/game.hpp"
#include "othorro/nboard.hpp"
#include "play/nboard/clocks.hpp"

namespace othorro::nboard {

class Commands {
 public:
  /// Once `is_called_off` returns true, a search ends early with the best move that it has found.
  Commands(NBoardServer::Send send, const NBoardOptions& options, StopCheck is_called_off);

  void obey(std::string_view line);

 private:
  void set(std::string_view name, std::string_view value);
  void set_game(std::string_view ggf);
  void play(std::string_view move_with_fields);
  void go();
  void hint(std::string_view count);
  void analyze();

  struct SearchRequest {
    const Position& position;
    int lines;
    bool is_shown;
    Deadline deadline{Seconds::max()};
  };
  /// Returns the best line, which has no move if the game is over.
  SelectiveLine think(const SearchRequest& request);
  void prove(const SearchRequest& request, const StopCheck& stop, SelectiveResult& found);
  void show(const SelectiveLine& line, const std::string& depth);

  NBoardServer::Send send_;
  NBoardOptions options_;
  StopCheck is_called_off_;
  Engine engine_;
  Game game_{Position::start(8, Topology::flat)};
  Clocks clocks_;
  int depth_ = 12;
};

}  // namespace othorro::nboard
