// One run over a solution: it gives each function a mark, and blames it only for a fault of its own.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include "check/judge/cutoffs.hpp"
#include "check/judge/diagnosis.hpp"
#include "check/judge/exercises.hpp"
#include "check/judge/program.hpp"
#include "check/questions/samples.hpp"
#include "othorro/grade.hpp"

namespace othorro::verify {

class Marking {
 public:
  Marking(std::string command, const VerifyOptions& options) : command_(std::move(command)), options_(options) {}

  Grade run(const Samples& samples);

 private:
  /// What is known of the functions of one question of the specification.
  struct Record {
    std::set<Check> answered{};
    std::uint64_t answers = 0;
    /// The wrong answers that an earlier function accounts for, and the others.
    Scorecard excused{}, faults{};
    int breakdowns = 0;
    bool has_stalled = false;  ///< It hung or took the program down, and is asked no more.
    bool timed_out = false;
  };

  struct LoadFailure {
    std::string message;
  };

  void start();
  void examine(const Question& question);
  /// Asks the program once, and marks the answer. Null if it is skipped.
  const Reply* ask(const Question& question);
  std::optional<Reply> exchange(const Question& question, const Coverage& entry);
  std::optional<std::vector<Square>> moves_on_the_board(const Position& position);
  void mark(const Question& question, const Reply& reply, Record& record);
  /// Whether an earlier function explains a wrong answer. If not, `wrong.expected` may become what those imply.
  bool is_excused(CheckedAnswer& wrong);
  [[nodiscard]] bool is_right(int number);
  MarkedQuestion conclude(const Coverage& entry, const std::vector<int>& sizes);

  std::string command_;
  const VerifyOptions& options_;
  std::optional<Program> program_;
  std::unordered_map<std::string, std::optional<Reply>> replies_;  // By the question's line.
  std::map<int, Record> records_;
  std::uint64_t marked_ = 0;
  MoveLister listing_ = [this](const Position& position) { return moves_on_the_board(position); };
  CutoffCheck cutoffs_;
  Diagnosis diagnosis_;
};

}  // namespace othorro::verify
