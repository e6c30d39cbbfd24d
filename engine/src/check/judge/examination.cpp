// verify_program: questions another program, then follows down, shrinks and explains what it gets wrong.
#include <algorithm>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "check/judge/cutoffs.hpp"
#include "check/judge/diagnosis.hpp"
#include "check/judge/exercises.hpp"
#include "check/judge/expected.hpp"
#include "check/judge/program.hpp"
#include "check/judge/pruning.hpp"
#include "check/judge/questions.hpp"
#include "check/judge/remarks.hpp"
#include "check/questions/kinds.hpp"
#include "check/questions/samples.hpp"
#include "check/questions/scorecard.hpp"
#include "othorro/notation.hpp"

namespace othorro {
namespace verify {
namespace {

/// One of the smaller questions that an answer is made from, so that a wrong one can be followed down to its cause.
struct Subquestion {
  Question question;
  /// The move that leads to its position, if that is one ply on.
  std::optional<Move> move{};
};

/// A program's functions need not be antisymmetric, as the right ones are, so both sides are asked.
void add_for_both_sides(std::vector<Subquestion>& parts, Check check, const Position& position,
                        std::optional<Move> move = {}) {
  parts.push_back({{position, check}, move});
  parts.push_back({{passed(position), check}, move});
}

void add_terms(std::vector<Subquestion>& parts, const Position& position, std::optional<Move> move = {}) {
  for (const Check check : {Check::moves, Check::mobility, Check::material}) {
    add_for_both_sides(parts, check, position, move);
  }
}

/// The same question one ply on. A search's children are valued for the player at its root, if that can be asked.
void add_children(std::vector<Subquestion>& parts, const Question& question, const Engine& engine) {
  for (const Move move : engine.turns(question.position)) {
    Question child = question;
    child.position = engine.play(question.position, move);
    --child.depth;
    parts.push_back({child, move});
    if (question.check != Check::minmax && question.check != Check::alpha_beta) continue;
    child.check = question.check == Check::minmax ? Check::minmax_for : Check::alpha_beta_for;
    child.player = question.position.side();
    parts.push_back({child, move});
  }
}

/// The parts come most basic first. Each is of a more basic kind than `question`, or less deep.
std::vector<Subquestion> parts_of(const Question& question, const MoveLister& listing) {
  const Engine engine(reference_options);
  const Position& position = question.position;
  const Check check = question.check;
  std::vector<Subquestion> parts;
  if (check == Check::winner) add_for_both_sides(parts, Check::material, position);
  if (check == Check::mobility || check == Check::perft) add_for_both_sides(parts, Check::moves, position);
  if (gives_evaluation(check) && check != Check::combat_with) add_for_both_sides(parts, Check::moves, position);
  const bool searches_with_evalue = is_search(check) && !gives_evaluation(check);
  if (check == Check::evaluation || searches_with_evalue) add_terms(parts, position);
  if (searches_with_evalue) add_for_both_sides(parts, Check::evaluation, position);
  if (question.depth > 0) add_children(parts, question, engine);
  if (check == Check::greedy) {
    parts.push_back({{position, Check::moves}});
    for (const Square move : engine.legal_moves(position)) {
      const Position after = engine.play(position, move);
      add_terms(parts, after, move);
      add_for_both_sides(parts, Check::evaluation, after, move);
    }
  }
  if (check == Check::combat || check == Check::combat_with) {
    parts.push_back({{position, Check::start}});
    for (const Position& turn : greedy_game(question, listing)) parts.push_back({turn_of(question, turn)});
  }
  return parts;
}

class Examination {
 public:
  Examination(Program& program, const Samples& samples, const VerifyOptions& options)
      : program_(program), samples_(samples), options_(options) {}

  VerifyReport run() {
    std::optional<std::vector<Explanation>> explanations;
    try {
      for (std::uint64_t number = 0; number < samples_.count() && !raised_; ++number) examine(number);
      narrow_down();
      explanations = diagnosis_.explain(listing_, repeats_moves_, options_.stop);
    } catch (const Misbehaviour& error) {
      failure_ = error.what();
      explanations = diagnosis_.explain(listing_, false, options_.stop);
    }
    if (const std::optional<CheckedAnswer> fault = pruning_.fault()) {
      scorecard_.overrule(*fault);
      if (explanations) explanations->push_back(explanation_of(never_prunes));
    } else if (const std::optional<CutoffFault> lack = cutoffs_.fault()) {
      scorecard_.overrule(lack->shown);
      if (explanations) explanations->push_back(explanation_of(lack->mistake));
    }

    VerifyReport report = scorecard_.report(samples_.sizes());
    if (report.first) {
      report.first->question = question_line(scorecard_.first().value().question);
      report.first->trail = trail_;
    }
    if (!failure_ && report.positions == 0) {
      failure_ = "nothing was checked: the program skipped every question with \"?\"";
    }
    report.explanations = std::move(explanations).value_or(std::vector<Explanation>());
    report.failure = raised_ ? raised_ : failure_;
    report.remarks = remarks_.list();
    report.unchecked = unchecked_exercises(report.checks);
    return report;
  }

 private:
  /// A kind of question that has only ever been skipped is dropped after a while.
  std::optional<Reply> ask(const Question& question) {
    int& skips_left = skips_left_.try_emplace(question.check, 50).first->second;
    if (skips_left == 0 || failure_ || !program_.answers(question.check)) return std::nullopt;
    std::optional<Reply> reply = program_.ask(question);
    skips_left = reply || skips_left < 0 ? -1 : skips_left - 1;
    repeats_moves_ |= reply && reply->listed.size() > reply->answer.children.size();
    return reply;
  }

  std::optional<std::vector<Square>> list_of(const Position& position) {
    const auto [entry, is_new] = lists_.try_emplace(to_string(position));
    std::optional<Reply> reply = is_new ? ask({position}) : std::nullopt;
    if (reply && !reply->answer.is_breakdown) entry->second = std::move(reply->listed);
    return entry->second;
  }

  /// An answer that cannot be judged counts as skipped.
  CheckedAnswer judge(const Question& question, const std::optional<Reply>& reply) {
    std::optional<Answer> expected =
        reply ? right_answer_beside(reply->answer, question, listing_, options_.stop) : std::nullopt;
    if (!reply || !expected) return {question};
    return {question, std::move(*expected), reply->answer};
  }

  void examine(std::uint64_t number) {
    std::vector<CheckedAnswer> checked_answers;
    try {
      for (const Question& question : program_questions(samples_[number])) {
        // Under other rules the tree may be of any size, and a slow answer must not be taken for a hang.
        if (!program_.answers(question.check) || (moves_are_wrong_ && question.depth > 2)) continue;
        const std::optional<Reply> reply = ask(question);
        const CheckedAnswer& checked = checked_answers.emplace_back(judge(question, reply));
        diagnosis_.add(checked);
        if (checked.actual && checked.actual->is_breakdown) {
          raised_ = Misbehaviour(question_line(question), checked.actual->text).what();
          break;
        }
        if (reply) pruning_.add(checked, reply->evaluations);
        if (reply) remarks_.add(checked, *reply, listing_);
        if (reply && !moves_are_wrong_) cutoffs_.add(Variant(), checked, reply->fingerprints);
        moves_are_wrong_ |= question.check == Check::moves && checked.is_wrong();
      }
    } catch (const Misbehaviour&) {
      scorecard_.add(number, checked_answers);
      throw;
    }
    scorecard_.add(number, checked_answers);
    if (options_.on_progress) options_.on_progress(samples_.share_before(number + 1));
  }

  void narrow_down() {
    const Judge ask_and_judge = [this](const Question& question) { return judge(question, ask(question)); };
    while (const std::optional<CheckedAnswer> whole = scorecard_.first()) {
      const std::vector<Subquestion> parts = parts_of(whole->question, listing_);
      const auto wrong = std::find_if(parts.begin(), parts.end(), [&](const Subquestion& part) {
        return scorecard_.show_if_wrong(ask_and_judge(part.question));
      });
      if (wrong == parts.end()) break;
      trail_.push_back({question_line(whole->question), wrong->move});
    }
    scorecard_.shrink_first(ask_and_judge, samples_.sizes());
  }

  Program& program_;
  const Samples& samples_;
  const VerifyOptions& options_;
  MoveLister listing_ = [this](const Position& position) { return list_of(position); };
  std::unordered_map<std::string, std::optional<std::vector<Square>>> lists_;
  std::map<Check, int> skips_left_;  // -1 once the kind has had an answer.
  bool repeats_moves_ = false;
  bool moves_are_wrong_ = false;
  std::optional<std::string> failure_;
  /// An exception is a wrong answer that ends the run, but can still be followed down and shrunk.
  std::optional<std::string> raised_;
  Scorecard scorecard_;
  Diagnosis diagnosis_;
  PruningCheck pruning_;
  CutoffCheck cutoffs_;
  Remarks remarks_;
  std::vector<TrailStep> trail_;
};

}  // namespace
}  // namespace verify

VerifyReport verify_program(const std::string& command, const VerifyOptions& options) {
  const verify::Samples samples = verify::program_samples(options);
  verify::Program program(command, options);
  return program.converse([&] { return verify::Examination(program, samples, options).run(); });
}

}  // namespace othorro
