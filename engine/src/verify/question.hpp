// What is asked about a position, what is answered, and who answers.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "othorro/engine.hpp"
#include "othorro/verify.hpp"

namespace othorro::verify {

struct Question {
  Position position;
  Check check = Check::moves;
  /// For perft and the searches.
  int depth = 0;
  /// For Check::moves. A large board has over a thousand moves, so it is enough to see a spread of their boards.
  int most_boards = max_size * max_size;
};

struct Child {
  Square move;
  /// None for a move that Question::most_boards leaves out.
  std::optional<Position> position{};

  friend bool operator==(const Child&, const Child&) = default;
};

/// Two answers agree when they are equal.
struct Answer {
  std::string text{};
  /// For Check::moves, in list order.
  std::vector<Child> children{};

  friend bool operator==(const Answer&, const Answer&) = default;
};

/// Whatever is being checked. It gives no answer to a question that it skips.
struct Subject {
  std::string name;
  std::function<std::optional<Answer>(const Question&)> ask;
};

/// The answer to Check::moves that lists `children`.
Answer list_children(std::vector<Child> children);
/// The answer to Check::moves under some rules.
Answer list_moves(const Question& question, const std::vector<Square>& moves,
                  const std::function<Position(Square)>& play);

/// What an Engine with these options answers: all that must be equal on both backends, and whatever contradicts it.
Answer ask_engine(const EngineOptions& options, const Question& question, const StopCheck& stop = {});

inline constexpr EngineOptions reference_options{.backend = Backend::reference};

}  // namespace othorro::verify
