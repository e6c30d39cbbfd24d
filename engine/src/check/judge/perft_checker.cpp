#include "othorro/perft_checker.hpp"

#include "check/judge/expected.hpp"
#include "check/judge/program.hpp"
#include "check/questions/scorecard.hpp"
#include "othorro/number.hpp"

namespace othorro {
namespace verify {
namespace {

/// Asks the program for the count of `suspect`, and fills in the question and the answer.
bool miscounts(Program& program, PerftFault& suspect) {
  const Question question{suspect.position, Check::perft, suspect.depth};
  suspect.question = question_line(question);
  const std::optional<Reply> reply = program.ask(question);
  if (!reply) throw Misbehaviour(suspect.question, "answered \"?\": it has no perft yet");
  if (reply->answer.is_breakdown) throw Misbehaviour(suspect.question, reply->answer.text);
  suspect.actual = number_in<std::int64_t>(reply->answer.text).value();
  return reply->answer.text != std::to_string(suspect.expected);
}

std::optional<PerftFault> miscounted_child(Program& program, const Engine& engine, const PerftFault& parent,
                                           const PerftOptions& options) {
  // A leaf counts 1 whatever its board, and a perft that counts the last ply in bulk may have no depth 0.
  if (parent.depth <= 1) return std::nullopt;
  for (const Move move : engine.turns(parent.position)) {
    PerftFault child{engine.play(parent.position, move), parent.moves, parent.depth - 1};
    child.moves.push_back(move);
    child.expected = engine.perft(child.position, child.depth, options);
    if (miscounts(program, child)) return child;
  }
  return std::nullopt;
}

}  // namespace
}  // namespace verify

PerftChecker::PerftChecker(const std::string& command, const VerifyOptions& options)
    : command_(command), options_(options), program_(std::make_unique<verify::Program>(command, options)) {}

PerftChecker::~PerftChecker() = default;

PerftVerdict PerftChecker::check(const Engine& engine, const Position& position, int depth) {
  sizes_.insert(position.size());
  const PerftOptions options{.stop = options_.stop, .whole_board = true};
  if (!program_->has_answered()) warm_up(engine, position);
  return program_->converse([&] {
    PerftVerdict verdict;
    // A short count mostly pays for touching new pages, so its time is the better of two.
    for (int runs = 0; runs < 2 && verdict.seconds < 0.01; ++runs) {
      const auto start = std::chrono::steady_clock::now();
      verdict.expected = engine.perft(position, depth, options);
      verdict.seconds = runs == 0 ? seconds_since(start) : std::min(verdict.seconds, seconds_since(start));
    }
    try {
      PerftFault root{position, {}, depth, verdict.expected};
      std::optional<PerftFault> next = verify::miscounts(*program_, root) ? std::optional(root) : std::nullopt;
      verdict.actual = root.actual;
      verdict.actual_seconds = program_->last_answer_seconds();
      for (; next; next = verify::miscounted_child(*program_, engine, *next, options)) verdict.fault = next;
    } catch (const verify::Misbehaviour& error) {
      verdict.failure = error.what();
    }
    return verdict;
  });
}

/// Asks for depth 1, so that the start-up is not timed. A program that fails here starts afresh, so that its report is
/// about the count that the user asked for.
void PerftChecker::warm_up(const Engine& engine, const Position& position) {
  try {
    PerftFault trial{position, {}, 1, engine.perft(position, 1)};
    if (!program_->converse([&] { return verify::miscounts(*program_, trial); })) return;
  } catch (const verify::Misbehaviour&) {  // The count itself will meet it again.
  }
  program_ = std::make_unique<verify::Program>(command_, options_);
}

std::optional<Mismatch> PerftChecker::narrow_down(const PerftFault& fault, bool shrink) {
  using namespace verify;
  const Judge judge = [&](const Question& question) {
    CheckedAnswer checked{question};
    // A perft that counts the last ply in bulk may have no depth 0.
    const bool may_ask = question.check == Check::moves ? answers_moves_ : question.depth > 0;
    if (const std::optional<Reply> reply = may_ask ? program_->ask(question) : std::nullopt) {
      checked = {question, right_answer(question, {}, options_.stop).value(), reply->answer};
    }
    return checked;
  };
  const std::vector<int> sizes(sizes_.begin(), sizes_.end());
  Scorecard found;
  const auto try_asking = [&](const Question& question) {
    try {
      program_->converse([&] {
        if (found.show_if_wrong(judge(question)) && shrink) found.shrink_first(judge, sizes);
      });
    } catch (const Misbehaviour&) {
      answers_moves_ &= question.check != Check::moves;
      program_ = std::make_unique<Program>(command_, options_);
    }
  };
  try_asking({fault.position});
  if (shrink && !found.first()) try_asking({fault.position, Check::perft, fault.depth});

  std::optional<Mismatch> mismatch = found.report(sizes).first;
  if (mismatch) mismatch->question = question_line(found.first().value().question);
  return mismatch;
}

}  // namespace othorro
