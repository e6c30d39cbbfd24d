// A server for the NBoard protocol, version 2, which the NBoard GUI speaks to engines of classic Othello.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "othorro/engine.hpp"
#include "othorro/stop.hpp"

namespace othorro {

struct NBoardOptions {
  EngineOptions engine{};
  /// Ends the work with Interrupted, which the next call of the server throws.
  StopCheck stop{};
  /// The most for `go`, which also keeps to the depth and to the game's clock.
  std::optional<std::chrono::duration<double>> time{};
};

/// It obeys the commands in turn, on a thread of its own; the caller does the reading and the writing.
class NBoardServer {
 public:
  /// It gets each line of the replies, without an ending, on the server's thread. What it throws ends the work, and
  /// the next call of the server throws it.
  using Send = std::function<void(const std::string& line)>;

  explicit NBoardServer(Send send, const NBoardOptions& options = {});
  /// Drops the work that is left.
  ~NBoardServer();

  /// Returns at once, and false for `quit`. Any bytes will do: an unknown command is ignored, and one that fails
  /// changes nothing and gets a `status` line. A `ping` stops the searches before it, and `quit` leaves them a second.
  bool receive(std::string_view line);
  /// Waits until every command has been obeyed. No more may follow.
  void finish();

 private:
  class Worker;
  std::unique_ptr<Worker> worker_;
};

}  // namespace othorro
