#include "verify/bitboards.hpp"

#include <atomic>
#include <future>
#include <mutex>

#include "verify/budget.hpp"
#include "verify/samples.hpp"
#include "verify/tally.hpp"

namespace othorro {
namespace verify {
namespace {

Subject bitboard_subject(Isa isa, const StopCheck& stop) {
  const EngineOptions options = Engine({.isa = isa, .hash_mib = 1}).options();  // Refuses one that the CPU lacks.
  return {to_string(isa), [options, stop](const Question& question) {
            try {
              return ask_engine(options, question, stop);
            } catch (const Error& error) {
              return Answer{std::string("error: ") + error.what()};  // Such as an illegal move in its own best line.
            }
          }};
}

/// Runs `work` on this thread and on the others. What one of them throws is thrown here, once all have ended.
void run_on_threads(int threads, const std::function<void()>& work) {
  std::vector<std::future<void>> others;
  try {
    for (int thread = 1; thread < threads; ++thread) others.push_back(std::async(std::launch::async, work));
  } catch (const std::system_error&) {
    // The system allows no more threads. Those that started do all the work.
  }
  work();
  for (std::future<void>& other : others) other.get();
}

}  // namespace

VerifyReport compare_with_reference(const std::vector<Subject>& subjects, const VerifyOptions& options) {
  if (options.threads < 1 || options.threads > max_threads) {
    throw Error("the number of threads goes from 1 to " + std::to_string(max_threads));
  }
  const Samples samples(options, options.flat ? Terrain::flat : Terrain::mixed,
                        options.flat ? max_flat_size : max_size);
  const Oracle oracle = [&](const Question& question) {
    if (options.stop && options.stop()) throw Interrupted();
    return ask_engine(reference_options, question, options.stop);
  };

  Tally tally;
  std::mutex mutex;
  std::uint64_t done = 0;
  std::atomic<std::uint64_t> next = 0;
  run_on_threads(options.threads, [&] {
    for (std::uint64_t number = next++; number < samples.count(); number = next++) {
      std::vector<Comparison> comparisons;
      for (const Question& question : bitboard_questions(samples[number])) {
        std::optional<Answer> expected;
        for (const Subject& subject : subjects) {
          std::optional<Answer> actual = subject.ask(question);
          if (actual && !expected) expected = oracle(question);
          comparisons.push_back({question, &subject, expected.value_or(Answer{}), std::move(actual)});
        }
      }
      const std::lock_guard lock(mutex);
      tally.add(number, comparisons);
      if (options.on_progress) options.on_progress(samples.share_before(++done));
    }
  });

  tally.shrink_first(oracle, Samples({}, Terrain::torus, max_size).sizes());
  return tally.report(samples.sizes());
}

}  // namespace verify

VerifyReport verify_bitboards(const VerifyOptions& options) {
  std::vector<verify::Subject> subjects;
  for (const Isa isa : options.isas.empty() ? supported_isas() : options.isas) {
    subjects.push_back(verify::bitboard_subject(isa, options.stop));
  }
  return verify::compare_with_reference(subjects, options);
}

}  // namespace othorro
