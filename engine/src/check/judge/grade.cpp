// grade_solution: gives each function of a solution a mark, and blames it only for a fault of its own.
#include "othorro/grade.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include "check/judge/cutoffs.hpp"
#include "check/judge/diagnosis.hpp"
#include "check/judge/exercises.hpp"
#include "check/judge/own_answers.hpp"
#include "check/judge/program.hpp"
#include "check/judge/questions.hpp"
#include "check/judge/remarks.hpp"
#include "check/questions/samples.hpp"
#include "othorro/words.hpp"

namespace othorro {
namespace verify {
namespace {

/// An exception may be slow to come, as when a recursion has no end.
constexpr int most_breakdowns = 20;
/// To excuse a wrong search, its tree is played through with the solution's own rules, which takes long.
constexpr int most_excuses = 300;

const Coverage* marked_by(Check check) {
  const auto found = std::find_if(coverage.begin(), coverage.end(), [&](const Coverage& entry) {
    return std::count(entry.alone.begin(), entry.alone.end(), check) > 0;
  });
  return found == coverage.end() ? nullptr : &*found;
}

/// One run over a solution.
class Marking {
 public:
  /// It takes the time that the solution spends out of `time_left`.
  Marking(std::string command, const VerifyOptions& options, Seconds& time_left)
      : command_(std::move(command)), options_(options), time_left_(time_left) {}

  Grade run(const Samples& samples) try {
    Grade grade;
    if (const std::optional<std::string> remark = start()) grade.remarks.push_back(*remark);
    std::uint64_t done = 0;
    grade.is_cut_short = !within_time([&] {
      for (; done < samples.count(); ++done) {
        const Sample sample = samples[done];
        const bool has_wrong_rules = records_[5].faults.first() || records_[7].faults.first();
        if (sample.index < 0 && (has_wrong_rules || has_right_moves(sample.position))) continue;
        for (const Question& question : program_questions(sample)) examine(question);
      }
    });
    if (grade.is_cut_short) {
      grade.remarks.push_back("it used up its total time (--time-limit) after " +
                              std::to_string(static_cast<int>(100 * samples.share_before(done))) +
                              "% of the positions, so its marks are for those alone");
    }
    for (std::string& remark : remarks_.list()) grade.remarks.push_back(std::move(remark));

    const auto repeats_moves = [](const auto& entry) {
      const std::vector<Square> listed = entry.second ? entry.second->listed : std::vector<Square>();
      return std::set(listed.begin(), listed.end()).size() < listed.size();
    };
    const bool repeats = std::any_of(replies_.begin(), replies_.end(), repeats_moves);
    within_time([&] {
      grade.explanations =
          Diagnosis(diagnosis_).explain(listing_, repeats, options_.stop).value_or(std::vector<Explanation>());
    });
    if (const std::optional<CutoffFault> lack = cutoffs_.fault()) {
      records_[marked_by(Check::alpha_beta_with)->exercise.number].faults.overrule(lack->shown);
      grade.explanations.push_back(explanation_of(lack->mistake));
    }
    // The last first, since shrinking an answer asks the earlier functions more.
    grade.questions.resize(coverage.size());
    for (std::size_t i = coverage.size(); i-- > 0;) grade.questions[i] = conclude(coverage[i], samples.sizes());
    return grade;
  } catch (const LoadFailure& failure) {
    return {.failure = failure.message};
  }

 private:
  /// What is known of the functions of one question of the specification.
  struct Record {
    std::set<Check> answered{};
    std::uint64_t answers = 0;
    /// The wrong answers that an earlier function accounts for, and the others.
    Scorecard excused{}, faults{};
    int breakdowns = 0;
    int excuses = 0;
    bool has_stalled = false;  ///< It hung or took the program down, and is asked no more.
    bool timed_out = false;
  };

  struct LoadFailure {
    std::string message;
  };

  struct OutOfTime {};

  /// Whether `work` could ask all that it wanted to.
  static bool within_time(const std::function<void()>& work) try {
    work();
    return true;
  } catch (const OutOfTime&) {
    return false;
  }

  /// Gives the adapter's remark, if it has one.
  std::optional<std::string> start() {
    Program& program = program_.emplace(command_, options_);
    try {
      return program.await_announcement();
    } catch (const ProcessError& error) {
      const std::string_view said = text::trimmed(program.errors(), "\r\n");
      const bool has_said_why = error.kind() == ProcessError::Kind::crash && !said.empty();
      const std::string advice = error.kind() == ProcessError::Kind::hang ? timeout_advice : "";
      throw LoadFailure{has_said_why ? std::string(said) : "as it loaded, it " + (error.what() + advice)};
    }
  }

  /// One question in place of one for each move, for the many 3x3 boards. It counts towards no exercise.
  bool has_right_moves(const Position& position) {
    const Question question{position, Check::moves};
    const std::optional<Reply> reply = exchange(question, Coverage{});
    return reply && reply->answer == right_answer(question, listing_, options_.stop);
  }

  /// Check::moves is asked in its two halves. A move is given as the program lists it, if it does.
  void examine(const Question& question) {
    if (const Coverage* const entry = marked_by(question.check)) {
      if (records_[entry->exercise.number].excuses < most_excuses) ask(question);
    }
    if (question.check != Check::moves) return;
    const Position& position = question.position;
    const Reply* const list = ask({position, Check::list});
    const std::vector<Square> listed = list != nullptr ? list->listed : std::vector<Square>();
    for (const Square move : Variant().legal_moves(position)) {
      const auto own =
          std::find_if(listed.begin(), listed.end(), [&](Square square) { return position.wrap(square) == move; });
      ask({.position = position, .check = Check::play, .square = own == listed.end() ? move : *own});
    }
  }

  /// Asks the program once, and marks the answer. Null if it is skipped.
  const Reply* ask(const Question& question) {
    const Coverage* const entry = marked_by(question.check);
    if (entry == nullptr) return nullptr;
    const auto [place, is_new] = replies_.try_emplace(question_line(question));
    std::optional<Reply>& reply = place->second;  // It stays where it is while others are added.
    if (is_new) reply = exchange(question, *entry);
    if (is_new && reply) mark(question, *reply, records_[entry->exercise.number]);
    return reply ? &*reply : nullptr;
  }

  std::optional<Reply> exchange(const Question& question, const Coverage& entry) {
    Record& record = records_[entry.exercise.number];
    if (record.has_stalled || record.breakdowns >= most_breakdowns || !program_.value().answers(question.check)) {
      return std::nullopt;
    }
    // Whatever calls a function that hangs will hang too, and need not be waited for as long.
    const bool may_stall = std::any_of(entry.built_from.begin(), entry.built_from.end(),
                                       [&](int number) { return records_[number].has_stalled; });
    if (time_left_ <= Seconds(0)) throw OutOfTime();
    const Deadline deadline(may_stall ? std::min(options_.timeout, Seconds(2)) : options_.timeout);
    try {
      std::optional<Reply> reply = program_.value().ask(question, deadline.allowed());
      time_left_ -= std::min(deadline.spent(), deadline.allowed());
      return reply;
    } catch (const Misbehaviour& error) {
      record.has_stalled = true;
      record.timed_out = error.timed_out();
      start();
      time_left_ -= deadline.spent();
      return breakdown(error.how());
    }
  }

  std::optional<std::vector<Square>> moves_on_the_board(const Position& position) {
    const Reply* const reply = ask({position, Check::list});
    if (reply == nullptr || reply->answer.is_breakdown) return std::nullopt;
    std::vector<Square> moves = reply->listed;
    for (Square& move : moves) move = position.wrap(move);
    return moves;
  }

  void mark(const Question& question, const Reply& reply, Record& record) {
    const std::optional<Answer> right = right_answer_beside(reply.answer, question, listing_, options_.stop);
    record.answered.insert(question.check);
    if (!right && question.check == Check::play) return;  // The move is illegal, so any answer will do.
    ++record.answers;
    record.breakdowns += reply.answer.is_breakdown ? 1 : 0;

    // With no right answer, there was a tie that the program's own list could not break.
    CheckedAnswer checked{question, right.value_or(breakdown("no answer").answer), reply.answer};
    if (right) diagnosis_.add(checked);
    const bool is_wrong = checked.is_wrong();
    const bool is_excusable =
        is_wrong && (is_excused(checked) || (!record.faults.first() && is_excused_afresh(checked)));
    if (is_wrong) (is_excusable ? record.excused : record.faults).add(++marked_, {checked});
    record.excuses += is_excusable ? 1 : 0;
    if (!is_excusable) remarks_.add(checked, reply, listing_);
    try {
      const OwnRules own([this](const Question& part) { return ask(part); });
      if (!reply.answer.is_breakdown) cutoffs_.add(own, checked, reply.fingerprints);
    } catch (const NothingToGoOn&) {  // Other searches will tell.
    }
  }

  /// Whether an earlier function explains a wrong answer. If not, `wrong.expected` may become what those imply.
  bool is_excused(CheckedAnswer& wrong) {
    const Question& question = wrong.question;
    const Answer& actual = wrong.actual.value();
    if (question.check == Check::play) {  // It may well refuse a move that the program does not list.
      const std::optional<std::vector<Square>> listed = listing_(question.position);
      const bool refuses = actual.is_breakdown || actual == show_board(question.position);
      return refuses && listed &&
             std::count(listed->begin(), listed->end(), question.position.wrap(question.square)) == 0;
    }
    return follows_from(OwnRules([this](const Question& part) { return ask(part); }), wrong);
  }

  /// The same, with the earlier functions asked again. If they read a global variable, their old answers may not hold.
  bool is_excused_afresh(CheckedAnswer wrong) {
    std::unordered_map<std::string, std::optional<Reply>> fresh;
    const OwnRules own([&](const Question& part) -> const Reply* {
      const auto [place, is_new] = fresh.try_emplace(question_line(part));
      if (is_new) place->second = exchange(part, *marked_by(part.check));
      return place->second ? &*place->second : nullptr;
    });
    return follows_from(own, wrong);
  }

  /// Whether a wrong answer may follow from the solution's own rules. If not, what they imply becomes the expected one.
  static bool follows_from(const OwnRules& own, CheckedAnswer& wrong) try {
    const std::vector<Answer> fair = own.answers(wrong.question);
    if (std::count(fair.begin(), fair.end(), wrong.actual.value()) > 0) return true;
    if (!fair.empty()) wrong.expected = fair.front();
    return false;
  } catch (const NothingToGoOn&) {
    return true;
  }

  bool is_right(int number) {
    const Record& record = records_[number];
    return record.answers > 0 && !record.faults.first() && !record.excused.first();
  }

  MarkedQuestion conclude(const Coverage& entry, const std::vector<int>& sizes) {
    Record& record = records_[entry.exercise.number];
    MarkedQuestion marked{entry.exercise, Mark::right, record.answers};
    if (!record.faults.first() && !record.excused.first()) {
      if (record.answered.size() < entry.alone.size()) marked.mark = Mark::missing;
      const bool had_no_turn =
          record.answers == 0 && time_left_ <= Seconds(0) && program_.value().answers(entry.alone.front());
      if (had_no_turn) marked.mark = Mark::wrong;
      return marked;
    }
    const bool has_excuse =
        !std::all_of(entry.built_from.begin(), entry.built_from.end(), [&](int number) { return is_right(number); });
    marked.mark = record.faults.first() || !has_excuse ? Mark::wrong : Mark::follows;

    Scorecard shown = record.faults.first() ? record.faults : record.excused;
    const Judge own_fault = [&](const Question& question) {
      const Reply* const reply = ask(question);
      const std::optional<Answer> right =
          reply != nullptr ? right_answer_beside(reply->answer, question, listing_, options_.stop) : std::nullopt;
      CheckedAnswer checked{question};
      if (right) checked = {question, *right, reply->answer};
      if (checked.is_wrong() && is_excused(checked)) checked.actual.reset();
      return checked;
    };
    if (record.faults.first()) within_time([&] { shown.shrink_first(own_fault, sizes); });
    marked.timed_out = record.timed_out;
    marked.mismatch = shown.report(sizes).first;
    marked.mismatch.value().culprit = "the solution";
    marked.mismatch.value().question = question_line(shown.first().value().question);
    return marked;
  }

  std::string command_;
  const VerifyOptions& options_;
  Seconds& time_left_;
  std::optional<Program> program_;
  std::unordered_map<std::string, std::optional<Reply>> replies_;  // By the question's line.
  std::map<int, Record> records_;
  std::uint64_t marked_ = 0;
  MoveLister listing_ = [this](const Position& position) { return moves_on_the_board(position); };
  CutoffCheck cutoffs_;
  Diagnosis diagnosis_;
  Remarks remarks_;
};

}  // namespace
}  // namespace verify

std::string to_string(Mark mark) {
  constexpr std::array names{"right", "wrong", "follows", "missing"};
  return names.at(static_cast<std::size_t>(mark));
}

bool Grade::passed() const {
  const auto is_right = [](const MarkedQuestion& question) { return question.mark == Mark::right; };
  return !failure && !is_cut_short && std::all_of(questions.begin(), questions.end(), is_right);
}

std::vector<Exercise> marked_exercises() { return verify::unchecked_exercises({}); }

// It marks once, and then again with right helpers in place of the solution's wrong or missing ones.
// What `coups` should give if `plateau_case` is wrong depends on how it calls it, so that cannot be worked out from
// answers. But those helpers are a line each, and the adapters can put their own in place.
Grade grade_solution(const std::string& command, const VerifyOptions& options, Seconds total_time) {
  const std::map<int, std::string> helpers{{3, " opposant"}, {4, " plateau_case plateau_place"}, {6, " plateau_copie"}};
  const verify::Samples samples = verify::program_samples(options);
  Grade grade = verify::Marking(command, options, total_time).run(samples);

  std::string to_mend;
  std::vector<std::size_t> in_doubt;
  for (std::size_t at = 0; at < grade.questions.size(); ++at) {
    const auto helper = helpers.find(grade.questions[at].exercise.number);
    if (grade.questions[at].mark == Mark::right) continue;
    if (helper != helpers.end()) to_mend += helper->second;
    if (helper == helpers.end()) in_doubt.push_back(at);
  }
  if (to_mend.empty() || in_doubt.empty() || grade.is_cut_short) return grade;

  const Grade mended = verify::Marking(command + to_mend, options, total_time).run(samples);
  for (const std::size_t at : mended.failure || mended.is_cut_short ? std::vector<std::size_t>() : in_doubt) {
    const MarkedQuestion& again = mended.questions[at];
    if (again.mark == Mark::wrong) grade.questions[at] = again;
    if (again.mark == Mark::right || again.mark == Mark::follows) grade.questions[at].mark = Mark::follows;
  }
  return grade;
}

}  // namespace othorro
