// verify_in_workers: asks the bitboards in other processes, so that a crash or a hang is a wrong answer like any other.
//
// The searches and the solver trust the kernels. A move on a taken square overruns a buffer, and two answers that
// contradict each other leave a loop with no way out. Checking each result would cost the searches their speed.
#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>

#include "base/process/child_process.hpp"
#include "check/verify/answers.hpp"
#include "check/verify/bitboards.hpp"
#include "othorro/error.hpp"
#include "othorro/number.hpp"

namespace othorro {
namespace verify {
namespace {

// A line to or from a worker is a sequence of fields, each ended by a tab. Both ends are the same program, so the
// format is private.

template <class... Numbers>
void put_numbers(std::string& line, Numbers... numbers) {
  (line.append(std::to_string(static_cast<int>(numbers))).push_back('\t'), ...);
}

void put_position(std::string& line, const Position& position) {
  put_numbers(line, position.size(), position.topology(), position.side());
  for (const Cell cell : position.cells()) line += static_cast<char>('0' + static_cast<int>(cell));
  line += '\t';
}

std::string_view take_text(std::string_view& line) {
  const std::string_view field = line.substr(0, line.find('\t'));
  if (field.size() == line.size()) throw Error("a line to or from a worker is cut short");
  line.remove_prefix(field.size() + 1);
  return field;
}

template <class Number = int>
Number take_number(std::string_view& line) {
  return static_cast<Number>(number_in<int>(take_text(line)).value());
}

Position take_position(std::string_view& line) {
  const int size = take_number(line);
  Position position(size, take_number<Topology>(line));
  position.set_side(take_number<Side>(line));
  const std::string_view digits = take_text(line).substr(0, position.cells().size());
  std::transform(digits.begin(), digits.end(), position.edit_cells().begin(),
                 [](char digit) { return static_cast<Cell>(digit - '0'); });
  return position;
}

std::string request_line(Isa isa, const std::vector<Question>& questions) {
  std::string line;
  put_numbers(line, isa);
  for (const Question& question : questions) {
    put_position(line, question.position);
    put_numbers(line, question.check, question.depth, question.most_boards);
  }
  return line;
}

/// Reads what answer_as_worker gave for a request of `count` questions.
Answers parse_answers(std::string_view line, std::size_t count) {
  Answers answers;
  while (answers.size() < count) {
    Answer answer{std::string(take_text(line))};
    answer.children.resize(take_number(line));
    for (Child& child : answer.children) {
      child.move = {take_number(line), take_number(line)};
      if (take_number<bool>(line)) child.position = take_position(line);
    }
    answers.emplace_back(std::move(answer));
  }
  return answers;
}

/// A worker limits its own processor time, which a busy machine does not use up. This catches one that sleeps.
constexpr std::chrono::minutes longest_wait(10);
constexpr std::size_t longest_reply = 64 * max_line_bytes;
/// The reference does most of the work, so further workers would be idle.
constexpr int most_workers = 32;

/// Worker processes, each started when it is first needed. Any thread may ask them.
class WorkerPool {
 public:
  WorkerPool(std::string command, const VerifyOptions& options)
      : command_(std::move(command)), stop_(options.stop), slots_(std::clamp(options.threads, 1, most_workers)) {}

  /// Once a question has broken a worker, all later ones are skipped.
  Answers ask(Isa isa, const std::vector<Question>& questions) {
    if (questions.empty() || is_broken_) return Answers(questions.size());
    Slot& slot = choose_slot();
    const std::scoped_lock lock(slot.busy);
    try {
      return exchange(slot, isa, questions);
    } catch (const ProcessError& error) {
      return is_broken_.exchange(true) ? Answers(questions.size()) : find_culprit(slot, isa, questions, error.what());
    }
  }

  /// Once the run is over: which question broke a worker and how, if any did.
  [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }

 private:
  struct Slot {
    std::mutex busy;
    std::unique_ptr<ChildProcess> worker;
  };

  /// The first that is free, or if none is, each in turn.
  Slot& choose_slot() {
    for (Slot& slot : slots_) {
      if (const std::unique_lock lock(slot.busy, std::try_to_lock); lock) return slot;
    }
    return slots_[turns_++ % slots_.size()];
  }

  /// A worker that cannot even answer an empty request says nothing about the kernels, so that is an Error.
  [[nodiscard]] std::unique_ptr<ChildProcess> start_worker() const try {
    auto worker = std::make_unique<ChildProcess>(command_, stop_);
    const Deadline deadline(longest_wait);
    worker->write_line(request_line(Isa::portable, {}), deadline);
    worker->read_line(deadline);
    return worker;
  } catch (const ProcessError& error) {
    throw Error(std::string("cannot start a worker for the kernels: it ") + error.what());
  }

  /// The slot keeps its worker only if all goes well.
  Answers exchange(Slot& slot, Isa isa, const std::vector<Question>& questions) const {
    std::unique_ptr<ChildProcess> worker = slot.worker ? std::move(slot.worker) : start_worker();
    const Deadline deadline(longest_wait);
    worker->write_line(request_line(isa, questions), deadline);
    const std::string reply = worker->read_line(deadline, longest_reply);
    if (reply.starts_with('!')) throw ProcessError(ProcessError::Kind::hang, reply.substr(1));
    slot.worker = std::move(worker);
    return parse_answers(reply, questions.size());
  }

  /// Asks a new worker the questions one at a time. If it survives them all, the last takes the blame for `breakdown`.
  Answers find_culprit(Slot& slot, Isa isa, const std::vector<Question>& questions, const std::string& breakdown) {
    Answers answers(questions.size());
    std::string how = breakdown + " after other questions, though not alone";
    std::size_t culprit = 0;
    try {
      for (std::size_t at = 0; at < questions.size(); ++at) {
        culprit = at;
        answers[at] = exchange(slot, isa, {questions[at]}).front();
      }
    } catch (const ProcessError& error) {
      how = error.what();
    }
    answers[culprit] = Answer{how};
    failure_ = "with the " + to_string(isa) + " kernels, " + to_string(questions[culprit].check) + ' ' + how;
    return answers;
  }

  std::string command_;
  StopCheck stop_;
  std::vector<Slot> slots_;
  std::atomic<std::size_t> turns_ = 0;
  std::atomic<bool> is_broken_ = false;
  std::optional<std::string> failure_;
};

bool is_about_rules(const Question& question) {
  return question.check == Check::moves || question.check == Check::evaluation;
}

}  // namespace
}  // namespace verify

std::string answer_as_worker(std::string_view request, const std::function<void(const Position&)>& before_question) {
  using namespace verify;
  std::string reply;
  for (const auto isa = take_number<Isa>(request); !request.empty();) {
    const Question question{take_position(request), take_number<Check>(request), take_number(request),
                            take_number(request)};
    before_question(question.position);
    const Answer answer = ask_kernels(isa, question);
    reply.append(answer.text).push_back('\t');
    put_numbers(reply, answer.children.size());
    for (const auto& [move, position] : answer.children) {
      put_numbers(reply, move.row, move.column, position.has_value());
      if (position) put_position(reply, *position);
    }
  }
  return reply;
}

VerifyReport verify_in_workers(const std::string& command, const VerifyOptions& options) {
  using namespace verify;
  // The trees have workers of their own, so that the wrong move behind a broken search is still found.
  WorkerPool for_rules(command, options), for_trees(command, options);
  VerifyReport report = compare_kernels(options, [&](Isa isa, const std::vector<Question>& questions) {
    std::vector<Question> of_rules, of_trees;
    for (const Question& question : questions) (is_about_rules(question) ? of_rules : of_trees).push_back(question);
    Answers by_rules = for_rules.ask(isa, of_rules), by_trees = for_trees.ask(isa, of_trees), answers;
    auto next_of_rules = by_rules.begin(), next_of_trees = by_trees.begin();
    for (const Question& question : questions) {
      answers.push_back(std::move(is_about_rules(question) ? *next_of_rules++ : *next_of_trees++));
    }
    return answers;
  });
  if (const std::optional<std::string>& failure = for_rules.failure()) {
    report.failure = *failure + ", so moves and evaluations were skipped from then on";
  } else if (const std::optional<std::string>& of_trees = for_trees.failure()) {
    report.failure = *of_trees + ", so perft, the searches and the solver were skipped from then on";
  }
  return report;
}

}  // namespace othorro
