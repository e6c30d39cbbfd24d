#include "check/judge/marking.hpp"

#include <algorithm>

#include "check/judge/own_answers.hpp"
#include "check/judge/questions.hpp"
#include "othorro/words.hpp"

namespace othorro::verify {
namespace {

/// An exception may be slow to come, as when a recursion has no end.
constexpr int most_breakdowns = 20;

const Coverage* marked_by(Check check) {
  const auto found = std::find_if(coverage.begin(), coverage.end(), [&](const Coverage& entry) {
    return std::count(entry.alone.begin(), entry.alone.end(), check) > 0;
  });
  return found == coverage.end() ? nullptr : &*found;
}

}  // namespace

Grade Marking::run(const Samples& samples) try {
  start();
  for (std::uint64_t number = 0; number < samples.count(); ++number) {
    const Sample sample = samples[number];
    if (sample.index < 0) break;
    for (const Question& question : program_questions(sample)) examine(question);
  }

  Grade grade;
  const auto repeats_moves = [](const auto& entry) {
    const std::vector<Square> listed = entry.second ? entry.second->listed : std::vector<Square>();
    return std::set(listed.begin(), listed.end()).size() < listed.size();
  };
  const bool repeats = std::any_of(replies_.begin(), replies_.end(), repeats_moves);
  grade.explanations =
      Diagnosis(diagnosis_).explain(listing_, repeats, options_.stop).value_or(std::vector<Explanation>());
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

void Marking::start() {
  Program& program = program_.emplace(command_, options_);
  try {
    program.await_announcement();
  } catch (const ProcessError& error) {
    const std::string_view said = text::trimmed(program.errors(), "\r\n");
    const bool has_said_why = error.kind() == ProcessError::Kind::crash && !said.empty();
    const std::string advice = error.kind() == ProcessError::Kind::hang ? timeout_advice : "";
    throw LoadFailure{has_said_why ? std::string(said) : "as it loaded, it " + (error.what() + advice)};
  }
}

/// Check::moves is asked in its two halves. A move is given as the program lists it, if it does.
void Marking::examine(const Question& question) {
  if (question.check != Check::moves) {
    ask(question);
    return;
  }
  const Position& position = question.position;
  const Reply* const list = ask({position, Check::list});
  const std::vector<Square> listed = list != nullptr ? list->listed : std::vector<Square>();
  for (const Square move : Variant().legal_moves(position)) {
    const auto own =
        std::find_if(listed.begin(), listed.end(), [&](Square square) { return position.wrap(square) == move; });
    ask({.position = position, .check = Check::play, .square = own == listed.end() ? move : *own});
  }
}

std::optional<std::vector<Square>> Marking::moves_on_the_board(const Position& position) {
  const Reply* const reply = ask({position, Check::list});
  if (reply == nullptr || reply->answer.is_breakdown) return std::nullopt;
  std::vector<Square> moves = reply->listed;
  for (Square& move : moves) move = position.wrap(move);
  return moves;
}

const Reply* Marking::ask(const Question& question) {
  const Coverage* const entry = marked_by(question.check);
  if (entry == nullptr) return nullptr;
  const auto [place, is_new] = replies_.try_emplace(question_line(question));
  std::optional<Reply>& reply = place->second;  // It stays where it is while others are added.
  if (is_new) reply = exchange(question, *entry);
  if (is_new && reply) mark(question, *reply, records_[entry->exercise.number]);
  return reply ? &*reply : nullptr;
}

std::optional<Reply> Marking::exchange(const Question& question, const Coverage& entry) {
  Record& record = records_[entry.exercise.number];
  if (record.has_stalled || record.breakdowns >= most_breakdowns || !program_.value().answers(question.check)) {
    return std::nullopt;
  }
  // Whatever calls a function that hangs will hang too, and need not be waited for as long.
  const bool may_stall = std::any_of(entry.built_from.begin(), entry.built_from.end(),
                                     [&](int number) { return records_[number].has_stalled; });
  try {
    return program_.value().ask(question, may_stall ? std::min(options_.timeout, Seconds(2)) : options_.timeout);
  } catch (const Misbehaviour& error) {
    record.has_stalled = true;
    record.timed_out = error.timed_out();
    start();
    return breakdown(error.how());
  }
}

void Marking::mark(const Question& question, const Reply& reply, Record& record) {
  const std::optional<Answer> right = right_answer_beside(reply.answer, question, listing_, options_.stop);
  record.answered.insert(question.check);
  if (!right && question.check == Check::play) return;  // The move is illegal, so any answer will do.
  ++record.answers;
  record.breakdowns += reply.answer.is_breakdown ? 1 : 0;

  // With no right answer, there was a tie that the program's own list could not break.
  CheckedAnswer checked{question, right.value_or(breakdown("no answer").answer), reply.answer};
  if (right) diagnosis_.add(checked);
  if (checked.is_wrong()) {
    (is_excused(checked) ? record.excused : record.faults).add(++marked_, {checked});
  }
  try {
    const OwnRules own([this](const Question& part) { return ask(part); });
    if (!reply.answer.is_breakdown) cutoffs_.add(own, checked, reply.fingerprints);
  } catch (const NothingToGoOn&) {  // Other searches will tell.
  }
}

bool Marking::is_excused(CheckedAnswer& wrong) {
  const Question& question = wrong.question;
  const Answer& actual = wrong.actual.value();
  if (question.check == Check::play) {  // It may well refuse a move that the program does not list.
    const std::optional<std::vector<Square>> listed = listing_(question.position);
    const bool refuses = actual.is_breakdown || actual == show_board(question.position);
    return refuses && listed &&
           std::count(listed->begin(), listed->end(), question.position.wrap(question.square)) == 0;
  }
  try {
    const std::vector<Answer> fair = OwnRules([this](const Question& part) { return ask(part); }).answers(question);
    if (std::count(fair.begin(), fair.end(), actual) > 0) return true;
    if (!fair.empty()) wrong.expected = fair.front();
    return false;
  } catch (const NothingToGoOn&) {
    return true;
  }
}

bool Marking::is_right(int number) {
  const Record& record = records_[number];
  return record.answers > 0 && !record.faults.first() && !record.excused.first();
}

MarkedQuestion Marking::conclude(const Coverage& entry, const std::vector<int>& sizes) {
  Record& record = records_[entry.exercise.number];
  MarkedQuestion marked{entry.exercise, Mark::right, record.answers};
  if (!record.faults.first() && !record.excused.first()) {
    if (record.answered.size() < entry.alone.size()) marked.mark = Mark::missing;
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
  if (record.faults.first()) shown.shrink_first(own_fault, sizes);
  marked.timed_out = record.timed_out;
  marked.mismatch = shown.report(sizes).first;
  marked.mismatch.value().culprit = "the solution";
  marked.mismatch.value().question = question_line(shown.first().value().question);
  return marked;
}

}  // namespace othorro::verify
