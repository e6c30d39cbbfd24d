#include "check/verify/sandboxed_kernels.hpp"

#include <algorithm>

#include "check/verify/answers.hpp"
#include "check/verify/parcel.hpp"

namespace othorro::verify {
namespace {

std::string pack_question(Isa isa, const Question& question) {
  Parcel parcel;
  parcel.put(isa);
  parcel.put_position(question.position);
  parcel.put(question.check, question.depth, question.most_boards);
  return parcel.bytes();
}

/// What runs in the sandbox.
std::string answer_packed(std::string_view bytes) {
  Parcel asked(bytes);
  const auto isa = asked.take<Isa>();
  const Question question{asked.take_position(), asked.take<Check>(), asked.take<int>(), asked.take<int>()};
  Answer answer;
  try {
    answer = ask_engine({.isa = isa, .hash_mib = 1}, question);
  } catch (const std::exception& error) {
    answer.text = std::string("error: ") + error.what();  // Such as an illegal move in its own best line.
  }

  Parcel parcel;
  parcel.put_text(answer.text);
  for (const auto& [move, position] : answer.children) {
    parcel.put(move, position.has_value());
    if (position) parcel.put_position(*position);
  }
  return parcel.bytes();
}

Answer unpack_answer(std::string_view bytes) {
  Parcel parcel(bytes);
  Answer answer{std::string(parcel.take_text())};
  while (parcel.has_more()) {
    Child& child = answer.children.emplace_back(Child{parcel.take<Square>()});
    if (parcel.take<bool>()) child.position = parcel.take_position();
  }
  return answer;
}

/// The reference does most of the work, so more than these would only wait.
int processes_for(const VerifyOptions& options) { return std::clamp(options.threads, 1, 32); }

}  // namespace

SandboxedKernels::SandboxedKernels(const VerifyOptions& options)
    : for_rules_(processes_for(options), answer_packed, options.stop),
      for_trees_(processes_for(options), answer_packed, options.stop) {}

Subject SandboxedKernels::subject(Isa isa) {
  const Isa supported = Engine({.isa = isa}).isa();
  return {to_string(isa), [this, supported](const std::vector<Question>& questions) {
            Answers answers(questions.size());
            ask(supported, Sort::rules, questions, answers);
            ask(supported, Sort::trees, questions, answers);
            return answers;
          }};
}

void SandboxedKernels::ask(Isa isa, Sort sort, const std::vector<Question>& questions, Answers& answers) {
  std::vector<std::size_t> places;
  std::vector<std::string> packed;
  for (std::size_t at = 0; at < questions.size(); ++at) {
    const Check check = questions[at].check;
    if ((check == Check::moves || check == Check::evaluation) != (sort == Sort::rules)) continue;
    places.push_back(at);
    packed.push_back(pack_question(isa, questions[at]));
  }
  if (places.empty()) return;

  // Far more than sound kernels take, to leave room for a sanitizer or an emulator.
  const Seconds allowed{2 + 0.005 * static_cast<double>(questions.front().position.cells().size())};
  try {
    const std::vector<std::string> results = (sort == Sort::rules ? for_rules_ : for_trees_).call(packed, allowed);
    for (std::size_t at = 0; at < results.size(); ++at) answers[places[at]] = unpack_answer(results[at]);
  } catch (const Breakdown& breakdown) {
    const std::size_t at = places.at(breakdown.argument());
    answers[at] = Answer{breakdown.what()};
    const std::scoped_lock lock(mutex_);
    failure_ = "with the " + to_string(isa) + " kernels, " + to_string(questions[at].check) + ' ' + breakdown.what() +
               (sort == Sort::rules ? ", so moves and evaluations" : ", so perft, the searches and the solver") +
               " were skipped from then on";
  }
}

}  // namespace othorro::verify
