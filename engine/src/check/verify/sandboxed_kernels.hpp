// The bitboards as subjects that always answer: a crash or a hang of theirs is a wrong answer like any other.
#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "check/questions/question.hpp"
#include "check/verify/sandbox.hpp"

namespace othorro::verify {

class SandboxedKernels {
 public:
  /// Of the options, it takes the threads and the stop check.
  explicit SandboxedKernels(const VerifyOptions& options);

  /// One that the CPU lacks is an Error.
  Subject subject(Isa isa);

  /// Once the run is over: what broke down, if anything did.
  [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }

 private:
  enum class Sort : std::uint8_t { rules, trees };

  /// Fills in the answers to the questions of that sort, which are about boards of one size.
  void ask(Isa isa, Sort sort, const std::vector<Question>& questions, Answers& answers);

  // Two, so that the wrong move behind a broken search is still found.
  Sandbox for_rules_, for_trees_;
  std::mutex mutex_;
  std::optional<std::string> failure_;
};

}  // namespace othorro::verify
