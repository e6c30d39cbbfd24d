// The conversation with another program: its questions, its announcement, and the ways that it can go wrong.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "base/process/child_process.hpp"
#include "check/judge/protocol.hpp"

namespace othorro::verify {

/// Follows "gave no answer within 10 s". From outside, a slow program looks like one that is stuck.
inline constexpr const char* timeout_advice =
    ". If it is only slow, raise --timeout (timeout= in Python); otherwise it is stuck, or does not flush its output";

/// The program did not answer as the protocol says.
class Misbehaviour : public Error {
 public:
  Misbehaviour(const std::string& question, const std::string& what, bool timed_out = false)
      : Error("asked \"" + question + "\", the program " + what), how_(what), timed_out_(timed_out) {}

  /// The message without the question, such as "crashed: ...".
  [[nodiscard]] const std::string& how() const { return how_; }
  [[nodiscard]] bool timed_out() const { return timed_out_; }

 private:
  std::string how_;
  bool timed_out_;
};

class Program {
 public:
  /// Only the options `timeout` and `stop` are used.
  Program(const std::string& command, const VerifyOptions& options);

  /// Runs `questions`, which calls ask(). A student's file may print while it loads, before the adapter can silence it,
  /// and such a line may be mistaken for an answer. When that comes to light, `questions` runs again from the start.
  template <class Questions>
  auto converse(const Questions& questions) {
    try {
      return questions();
    } catch (const FalseStart&) {
      return questions();
    }
  }

  /// Waits for the line "answers ...", which the adapters write once the solution has loaded. Gives the text of the
  /// last line "remark ..." before it, if there is one. Throws ProcessError.
  std::optional<std::string> await_announcement();
  /// The end of its standard error.
  [[nodiscard]] const std::string& errors() const { return process_.errors(); }

  /// Returns nothing if the answer is "?". `timeout` overrides that of the options.
  std::optional<Reply> ask(const Question& question, std::optional<Seconds> timeout = {});

  /// Until it has, its start-up counts in the time of an answer.
  [[nodiscard]] bool has_answered() const { return asked_ > 0; }
  /// From the question being written to the answer being read.
  [[nodiscard]] double last_answer_seconds() const { return last_answer_seconds_; }

  /// Whether this kind of question may be asked. The program says so before its first answer.
  [[nodiscard]] bool answers(Check check) const;

 private:
  struct FalseStart {};

  std::optional<Reply> exchange(const Question& question, const std::string& asked, const Deadline& deadline);
  bool finds_announcement(std::string line, const Deadline& deadline);

  Seconds timeout_;
  ChildProcess process_;
  std::optional<std::set<Check>> announced_;
  std::uint64_t asked_ = 0;
  double last_answer_seconds_ = 0;
};

}  // namespace othorro::verify
