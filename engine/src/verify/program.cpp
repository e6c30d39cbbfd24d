// verify_program: questions another program, then shrinks and explains what it gets wrong.
#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

#include "othorro/notation.hpp"
#include "process/child_process.hpp"
#include "verify/budget.hpp"
#include "verify/diagnosis.hpp"
#include "verify/protocol.hpp"
#include "verify/samples.hpp"
#include "verify/tally.hpp"

namespace othorro {
namespace verify {
namespace {

constexpr int largest_program_size = 12;

/// The program did not answer as the protocol says.
class Misbehaviour : public Error {
 public:
  Misbehaviour(const std::string& question, const std::string& what)
      : Error("asked \"" + question + "\", the program " + what) {}
};

class Program {
 public:
  Program(const std::string& command, const VerifyOptions& options)
      : process_(command, options.stop), timeout_(options.timeout) {}

  std::optional<Reply> ask(const Question& question) {
    const std::string asked = question_line(question);
    const std::string line = exchange(asked, question.position);
    std::optional<Reply> reply;
    try {
      reply = parse_reply(question, line);
    } catch (const Error& error) {
      throw Misbehaviour(asked, "answered \"" + printable(line) + "\", which makes no sense: " + error.what());
    }
    if (reply && process_.has_unread_output()) {
      throw Misbehaviour(asked, "flooded its output: an answer is one line, and more followed");
    }
    repeats_moves_ |= reply && reply->listed > std::ssize(reply->answer.children);
    return reply;
  }

  /// How many moves the program lists in a position; empty if it has never listed a move twice.
  std::function<int(const Position&)> list_length() {
    if (!repeats_moves_) return {};
    return [this](const Position& position) {
      const auto [entry, is_new] = list_lengths_.try_emplace(to_string(position));
      if (is_new) entry->second = ask({position}).value_or(Reply{}).listed;
      return entry->second;
    };
  }

 private:
  std::string exchange(const std::string& asked, const Position& position) {
    // Room for a board after each empty square in each direction, which on a large board is past the usual limit.
    const std::size_t longest = std::size_t{8} * position.count(Cell::empty) * (position.cells().size() + 10);
    try {
      const Deadline deadline(timeout_);
      process_.write_line(asked, deadline);
      return process_.read_line(deadline, std::clamp(longest, max_line_bytes, 32 * max_line_bytes));
    } catch (const ProcessError& error) {
      constexpr std::array prefixes{"crashed: it ", "hung, or did not flush its output: it ", ""};
      throw Misbehaviour(asked, prefixes.at(static_cast<std::size_t>(error.kind())) + std::string(error.what()));
    }
  }

  ChildProcess process_;
  std::chrono::duration<double> timeout_;
  bool repeats_moves_ = false;
  std::unordered_map<std::string, int> list_lengths_;
};

class Examination {
 public:
  Examination(const std::string& command, const VerifyOptions& options)
      : options_(options), samples_(options, Terrain::torus, largest_program_size), program_(command, options) {}

  VerifyReport run() {
    std::optional<std::string> failure;
    std::vector<Explanation> explanations;
    try {
      for (std::uint64_t number = 0; number < samples_.count(); ++number) examine(number);
      tally_.shrink_first([this](const Question& question) { return right_answer(question); }, samples_.sizes());
      explanations = diagnosis_.explain(program_.list_length(), options_.stop);
    } catch (const Misbehaviour& error) {
      failure = error.what();
      explanations = diagnosis_.explain({}, options_.stop);
    }

    VerifyReport report = tally_.report(samples_.sizes());
    if (report.first)
      report.first->question = question_line({report.first->position, report.first->check, report.first->depth});
    if (!failure && report.positions == 0)
      failure = "nothing was checked: the program skipped every question with \"?\"";
    report.explanations = std::move(explanations);
    report.failure = std::move(failure);
    return report;
  }

 private:
  [[nodiscard]] Answer right_answer(const Question& question) const {
    if (question.check == Check::moves) return ask_engine(reference_options, question);
    const SearchResult result =
        Engine(reference_options).search(question.position, question.depth, {.stop = options_.stop});
    return {std::to_string(result.value)};
  }

  /// A kind of question that has only ever been skipped is dropped after a while.
  std::optional<Answer> ask(const Question& question) {
    int& skips_left = skips_left_.try_emplace(question.check, 50).first->second;
    if (skips_left == 0) return std::nullopt;
    std::optional<Reply> reply = program_.ask(question);
    skips_left = reply || skips_left < 0 ? -1 : skips_left - 1;
    return reply ? std::optional(std::move(reply->answer)) : std::nullopt;
  }

  void examine(std::uint64_t number) {
    std::vector<Comparison> comparisons;
    try {
      for (const Question& question : program_questions(samples_[number])) {
        // Under other rules the tree may be of any size, and a slow answer must not be taken for a hang.
        if (moves_are_wrong_ && question.depth > 2) continue;
        std::optional<Answer> actual = ask(question);
        comparisons.push_back({question, &subject_, actual ? right_answer(question) : Answer{}, std::move(actual)});
        diagnosis_.add(comparisons.back());
        moves_are_wrong_ |= question.check == Check::moves && comparisons.back().is_wrong();
      }
    } catch (const Misbehaviour&) {
      tally_.add(number, comparisons);
      throw;
    }
    tally_.add(number, comparisons);
    if (options_.on_progress) options_.on_progress(samples_.share_before(number + 1));
  }

  const VerifyOptions& options_;
  Samples samples_;
  Program program_;
  Subject subject_{"the program", [this](const Question& question) { return ask(question); }};
  std::map<Check, int> skips_left_;  // -1 once the kind has had an answer.
  bool moves_are_wrong_ = false;
  Tally tally_;
  Diagnosis diagnosis_;
};

}  // namespace
}  // namespace verify

VerifyReport verify_program(const std::string& command, const VerifyOptions& options) {
  if (command.find_first_not_of(" \t\n") == std::string::npos) throw Error("the command to check is empty");
  if (!(options.timeout.count() > 0)) throw Error("the time allowed for an answer must be above 0");
  return verify::Examination(command, options).run();
}

}  // namespace othorro
