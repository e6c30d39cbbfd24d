#include "othorro/perft_checker.hpp"

#include "othorro/number.hpp"
#include "verify/program.hpp"

namespace othorro {
namespace verify {
namespace {

class Descent {
 public:
  Descent(Program& program, const Engine& engine, const StopCheck& stop)
      : program_(program), engine_(engine), stop_(stop) {}

  PerftVerdict run(const Position& position, int depth) {
    PerftVerdict verdict{.expected = engine_.perft(position, depth, {.stop = stop_, .whole_board = true})};
    try {
      PerftFault root{position, {}, depth, verdict.expected};
      const bool wrong = is_wrong(root);
      verdict.actual = root.actual;
      for (auto next = wrong ? std::optional(root) : std::nullopt; next; next = wrong_child(*verdict.fault)) {
        verdict.fault = next;
      }
    } catch (const Misbehaviour& error) {
      verdict.failure = error.what();
    }
    return verdict;
  }

 private:
  /// Asks the program, and fills in the question and its answer.
  bool is_wrong(PerftFault& suspect) {
    const Question question{suspect.position, Check::perft, suspect.depth};
    suspect.question = question_line(question);
    const std::optional<Reply> reply = program_.ask(question);
    if (!reply) throw Misbehaviour(suspect.question, "answered \"?\": it has no perft yet");
    suspect.actual = number_in<std::int64_t>(reply->answer.text).value();
    return reply->answer.text != std::to_string(suspect.expected);
  }

  std::optional<PerftFault> wrong_child(const PerftFault& parent) {
    // A leaf counts 1 whatever its board, and a perft that counts the last ply in bulk may have no depth 0.
    if (parent.depth <= 1) return std::nullopt;
    for (const Move move : engine_.turns(parent.position)) {
      PerftFault child{engine_.play(parent.position, move), parent.moves, parent.depth - 1};
      child.moves.push_back(move);
      child.expected = engine_.perft(child.position, child.depth, {.stop = stop_, .whole_board = true});
      if (is_wrong(child)) return child;
    }
    return std::nullopt;
  }

  Program& program_;
  const Engine& engine_;
  const StopCheck& stop_;
};

}  // namespace
}  // namespace verify

PerftChecker::PerftChecker(const std::string& command, const VerifyOptions& options)
    : stop_(options.stop), program_(std::make_unique<verify::Program>(command, options)) {}

PerftChecker::~PerftChecker() = default;

PerftVerdict PerftChecker::check(const Engine& engine, const Position& position, int depth) {
  return program_->converse([&] { return verify::Descent(*program_, engine, stop_).run(position, depth); });
}

}  // namespace othorro
