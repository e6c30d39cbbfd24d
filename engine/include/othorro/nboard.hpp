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
  /// Stops the server's thread. The next call of receive() or finish() then throws Interrupted.
  StopCheck stop{};
  /// The longest that `go` may take. The depth and the game's clock may end it sooner.
  std::optional<std::chrono::duration<double>> time{};
};

/// The server runs the commands in order on a thread of its own. The caller does the reading and the writing.
class NBoardServer {
 public:
  /// Gets each line of the replies, without its newline, on the server's thread. An exception from it stops the server,
  /// and the next call of receive() or finish() throws it again.
  using Send = std::function<void(const std::string& line)>;

  explicit NBoardServer(Send send, const NBoardOptions& options = {});
  /// Drops the work that is left.
  ~NBoardServer();

  /// Queues a line, and returns false if it is `quit`. An unknown command is ignored, and one that fails changes
  /// nothing and gets a `status` line. A `ping` stops the searches before it, and `quit` gives them one more second.
  bool receive(std::string_view line);
  /// Waits until every command has been obeyed. No more may follow.
  void finish();

 private:
  class Worker;
  std::unique_ptr<Worker> worker_;
};

}  // namespace othorro
