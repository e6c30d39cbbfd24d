#include "check/judge/program.hpp"

#include <algorithm>

#include "check/questions/kinds.hpp"
#include "othorro/words.hpp"

namespace othorro::verify {
namespace {

const std::string& checked_command(const std::string& command, const VerifyOptions& options) {
  if (text::trimmed(command).empty()) throw Error("the command to check is empty");
  if (!(options.timeout.count() > 0)) throw Error("the time allowed for an answer must be above 0");
  return command;
}

/// Room for a board after each empty square in each direction, which on a large board is past the usual limit.
std::size_t longest_answer(const Position& position) {
  const std::size_t bytes = std::size_t{8} * position.count(Cell::empty) * (position.cells().size() + 10);
  return std::clamp(bytes, max_line_bytes, 32 * max_line_bytes);
}

}  // namespace

Program::Program(const std::string& command, const VerifyOptions& options)
    : timeout_(options.timeout), process_(checked_command(command, options), options.stop) {}

bool Program::answers(Check check) const {
  return kind_of(check).is_standard || (announced_ && announced_->contains(check));
}

std::optional<std::string> Program::await_announcement() {
  constexpr std::string_view mark = "remark ";
  std::optional<std::string> remark;
  for (const Deadline deadline(timeout_); !announced_;) {
    const std::string line = process_.read_line(deadline);
    if (line.starts_with(mark)) remark = printable(line.substr(mark.size()), 200);
    announced_ = parse_announcement(line);
  }
  return remark;
}

std::optional<Reply> Program::ask(const Question& question, std::optional<Seconds> timeout) {
  const std::string asked = question_line(question);
  try {
    return exchange(question, asked, Deadline(timeout.value_or(timeout_)));
  } catch (const ProcessError& error) {
    const bool timed_out = error.kind() == ProcessError::Kind::hang;
    const std::string prefix = error.kind() == ProcessError::Kind::crash ? "crashed: it " : "";
    throw Misbehaviour(asked, prefix + error.what() + (timed_out ? timeout_advice : ""), timed_out);
  }
}

std::optional<Reply> Program::exchange(const Question& question, const std::string& asked, const Deadline& deadline) {
  const std::size_t longest = longest_answer(question.position);
  process_.write_line(asked, deadline);
  std::string line = process_.read_line(deadline, longest);
  if (++asked_ == 1 && !announced_) {
    announced_ = parse_announcement(line);
    if (announced_) line = process_.read_line(deadline, longest);
  }

  last_answer_seconds_ = deadline.spent().count();

  std::string fault = "flooded its output: an answer is one line, and more followed";
  try {
    std::optional<Reply> reply = parse_reply(question, line);
    if (!reply || !process_.has_unread_output()) return reply;
  } catch (const Error& error) {
    fault = "answered \"" + printable(line) + "\", which makes no sense: " + error.what();
  }
  if (!finds_announcement(line, deadline)) throw Misbehaviour(asked, fault);
  // The true answers to all that was asked so far follow the announcement.
  for (std::uint64_t answer = 0; answer < asked_; ++answer) process_.read_line(Deadline(timeout_), longest);
  throw FalseStart();
}

/// Reads on from `line`, in case all so far was printed while the program loaded. It gives up once the program is
/// silent for a while, since most that talk nonsense will never announce anything.
bool Program::finds_announcement(std::string line, const Deadline& deadline) {
  constexpr std::uint64_t most_false_answers = 10;
  constexpr int most_lines = 100'000;
  constexpr Seconds longest_silence{3};
  if (announced_ || asked_ > most_false_answers) return false;
  try {
    for (int count = 0; count < most_lines; ++count) {
      announced_ = parse_announcement(line);
      if (announced_) return true;
      line = process_.read_line(Deadline(std::min(longest_silence, deadline.allowed() - deadline.spent())));
    }
  } catch (const ProcessError&) {  // What went wrong first is the better message.
  }
  return false;
}

}  // namespace othorro::verify
