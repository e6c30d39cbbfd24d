#include "check/verify/bitboards.hpp"

#include <algorithm>
#include <bit>
#include <mutex>
#include <utility>

#include "base/core/range.hpp"
#include "base/runtime/pacer.hpp"
#include "base/runtime/team.hpp"
#include "check/questions/budget.hpp"
#include "check/questions/samples.hpp"
#include "check/questions/scorecard.hpp"
#include "check/verify/answers.hpp"

namespace othorro {
namespace verify {
namespace {

/// The largest and the smallest size of each bitboard layout.
bool is_at_layout_edge(int size) {
  return size >= 8 && (std::has_single_bit(size - 0U) || std::has_single_bit(size - 1U));
}

/// For each of the samples from `first` to `end`, every instruction set's answers beside the right ones.
std::vector<std::vector<CheckedAnswer>> compare_samples(const Samples& samples, std::uint64_t first, std::uint64_t end,
                                                        const std::vector<Isa>& isas, const AskKernels& ask,
                                                        const StopCheck& stop) {
  std::vector<Question> questions;
  std::vector<std::size_t> sample_of;
  for (std::uint64_t number = first; number < end; ++number) {
    for (Question& question : bitboard_questions(samples[number])) questions.push_back(std::move(question));
    sample_of.resize(questions.size(), number - first);
  }
  Answers expected(questions.size());
  std::vector<std::vector<CheckedAnswer>> checked_answers(end - first);
  for (const Isa isa : isas) {
    Answers actual = ask(isa, questions);
    for (std::size_t at = 0; at < questions.size(); ++at) {
      throw_if_stopped(stop);
      if (actual[at] && !expected[at]) expected[at] = ask_engine(reference_options, questions[at], stop);
      checked_answers[sample_of[at]].push_back(
          {questions[at], expected[at].value_or(Answer{}), std::move(actual[at]), isa});
    }
  }
  return checked_answers;
}

}  // namespace

std::vector<Question> bitboard_questions(const Sample& sample) {
  const Position& position = sample.position;
  const int size = position.size();
  std::vector<Question> questions{{position, Check::moves, 0, 40'000 / (size * size)}, {position, Check::evaluation}};
  if (sample.index < 0) {
    questions.push_back({position, Check::perft, 2});
    return questions;
  }

  // A round has one position of each kind. The first round's budget pays for three plies of a nearly full board. Sizes
  // at the edge of a layout get more, and so does every 25th round, which only a run longer than the default reaches.
  const int round = sample.index / board_kinds;
  const bool favoured = round == 0 ? is_at_layout_edge(size) : round % 25 == 0;
  double budget = round % 25 == 0 ? std::max(millisecond, 0.5 * size * size) : 0.2 * millisecond;
  if (favoured) budget *= round == 0 ? 6 : 100;
  constexpr int deepest = 8;
  TreeSize tree(position);
  add_depths(questions, tree, Check::perft, 1, deepest, budget);
  // However many moves there are, so that the kernel of the last two plies meets crowded boards.
  if (favoured && questions.back().depth < 2) questions.push_back({position, Check::perft, 2});
  for (const Check check : {Check::minmax, Check::alpha_beta, Check::ordered}) {
    add_depths(questions, tree, check, 1, deepest, budget);
  }
  // The solver treats its last eight or ten empty squares apart, so some endings must be longer.
  const int longest = size <= 8 ? 12 : size <= 10 ? 10 : 0;
  const bool long_ending = round % 25 == 0 && position.count(Cell::empty) <= longest;
  if (long_ending || tree.cost(Check::solve, 0, 0) <= 5 * budget) questions.push_back({position, Check::solve});
  return questions;
}

VerifyReport compare_kernels(const VerifyOptions& options, const AskKernels& ask) {
  std::vector<Isa> isas = options.isas.empty() ? supported_isas() : options.isas;
  for (Isa& isa : isas) isa = Engine({.isa = isa}).isa();  // Engine refuses one that the CPU lacks.
  check_range("the thread count", options.threads, 1, max_threads);
  const Samples samples(options, options.flat ? Terrain::flat : Terrain::mixed,
                        options.flat ? max_flat_size : max_size);
  Scorecard scorecard;
  std::mutex mutex;
  std::uint64_t next = 0, done = 0;
  Team team(options.threads, options.stop);
  team.run([&](int) {
    std::unique_lock lock(mutex);
    while (next < samples.count()) {
      const std::uint64_t first = std::exchange(next, samples.batch_end(next)), end = next;
      lock.unlock();
      const auto checked_answers = compare_samples(samples, first, end, isas, ask, team.stop_check());
      lock.lock();
      for (std::uint64_t number = first; number < end; ++number) scorecard.add(number, checked_answers[number - first]);
      done += end - first;
      if (options.on_progress) options.on_progress(samples.share_before(done));
    }
  });

  if (const std::optional<CheckedAnswer>& first = scorecard.first()) {
    const Judge judge = [&, isa = first->isa.value()](const Question& question) {
      throw_if_stopped(options.stop);
      return CheckedAnswer{question, ask_engine(reference_options, question, options.stop),
                           ask(isa, {question}).front(), isa};
    };
    scorecard.shrink_first(judge, Samples({}, Terrain::torus, max_size).sizes());
  }
  return scorecard.report(samples.sizes());
}

}  // namespace verify

VerifyReport verify_bitboards(const VerifyOptions& options) {
  return verify::compare_kernels(options, [&](Isa isa, const std::vector<verify::Question>& questions) {
    verify::Answers answers;
    for (const verify::Question& question : questions) answers.emplace_back(ask_kernels(isa, question, options.stop));
    return answers;
  });
}

}  // namespace othorro
