#include "othorro/other_searches.hpp"

#include <algorithm>
#include <memory>

#include "check/judge/program.hpp"
#include "othorro/number.hpp"

namespace othorro {

OtherSearch searches_of_program(const std::string& command, const StopCheck& stop) {
  using namespace verify;
  const VerifyOptions options{.stop = stop};
  auto running = std::make_shared<std::optional<Program>>(std::in_place, command, options);
  return [=](const Position& position, Algorithm algorithm, int depth, double limit) -> std::optional<TimedValue> {
    Program& program = *running ? **running : running->emplace(command, options);
    const Question question{position, algorithm == Algorithm::minmax ? Check::minmax : Check::alpha_beta, depth};
    if (!program.has_answered())
      program.converse([&] { return program.ask({position, question.check, std::min(depth, 1)}); });
    try {
      const std::optional<Reply> reply =
          program.converse([&] { return program.ask(question, Seconds(std::clamp(limit, 1e-3, 1e9))); });
      if (!reply)
        throw Misbehaviour(question_line(question), "answered \"?\": leave that search out of the algorithms");
      if (reply->answer.is_breakdown) throw Misbehaviour(question_line(question), reply->answer.text);
      return TimedValue{number_in<std::int64_t>(reply->answer.text).value(), program.last_answer_seconds()};
    } catch (const Misbehaviour& error) {
      if (!error.timed_out()) throw;
      running->reset();
      return std::nullopt;
    }
  };
}

}  // namespace othorro
