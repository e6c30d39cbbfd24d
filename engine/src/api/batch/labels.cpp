#include "othorro/labels.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <string>

#include "api/batch/leaf_gatherer.hpp"
#include "base/core/range.hpp"
#include "base/runtime/pacer.hpp"
#include "base/runtime/team.hpp"

namespace othorro {
namespace {

using Labeller = std::function<Label(Engine&, const Position&, const StopCheck&)>;

/// Hands out the positions to some threads, which share the table's memory.
class Labelling {
 public:
  Labelling(std::span<const Position> positions, const LabelOptions& options, int most_threads)
      : positions_(positions),
        options_(options),
        threads_(static_cast<int>(std::clamp<std::size_t>(positions.size(), 1, most_threads))),
        alone_(options.engine),
        labels_(positions.size()) {
    alone_.threads = 1;
    alone_.hash_mib = alone_.hash_mib.value_or(default_hash_mib) / threads_;
  }

  [[nodiscard]] int threads() const { return threads_; }
  std::vector<Label> take_labels() { return std::move(labels_); }

  /// Each thread calls this once.
  void work(const StopCheck& stop, const Labeller& label) {
    Engine engine(alone_);
    for (std::size_t at = taken_++; at < positions_.size(); at = taken_++) {
      throw_if_stopped(stop);
      try {
        labels_[at] = label(engine, positions_[at], stop);
      } catch (const Error& error) {
        throw Error("board " + std::to_string(at) + ": " + error.what());
      }
      if (!options_.on_progress) continue;
      const std::scoped_lock lock(reporting_);
      options_.on_progress(++done_ / static_cast<double>(positions_.size()));
    }
  }

 private:
  std::span<const Position> positions_;
  const LabelOptions& options_;
  int threads_;
  EngineOptions alone_;
  std::vector<Label> labels_;
  std::atomic<std::size_t> taken_ = 0;
  std::mutex reporting_;
  double done_ = 0;
};

std::vector<Label> label_each(std::span<const Position> positions, const LabelOptions& options, const Labeller& label) {
  Labelling labelling(positions, options, Engine(options.engine).options().threads);
  Team team(labelling.threads(), options.stop);
  team.run([&](int /*member*/) { labelling.work(team.stop_check(), label); });
  return labelling.take_labels();
}

Labeller searching(int depth, const SearchOptions& search, const BatchEvaluation& of_many) {
  return [&, depth](Engine& engine, const Position& position, const StopCheck& stop) {
    const SearchOptions own{.algorithm = search.algorithm,
                            .evaluation = search.evaluation,
                            .stop = stop,
                            .weights = search.weights,
                            .learned = search.learned,
                            .batch_evaluation = of_many};
    const SearchResult result = engine.search(position, depth, own);
    return Label{result.value, result.best_move, result.nodes};
  };
}

}  // namespace

std::vector<Label> search_each(std::span<const Position> positions, int depth, const SearchOptions& search,
                               const LabelOptions& options) {
  check_range("depth", depth, 0, max_depth);
  if (!options.gathers_leaves || !search.batch_evaluation || positions.size() < 2) {
    return label_each(positions, options, searching(depth, search, search.batch_evaluation));
  }
  const std::size_t mib = options.engine.hash_mib.value_or(default_hash_mib);  // Each search needs one for its table.
  Labelling labelling(positions, options,
                      static_cast<int>(mib == 0 ? default_hash_mib : std::min(mib, default_hash_mib)));
  LeafGatherer(search.batch_evaluation, options.stop).run(labelling.threads(), [&](const BatchEvaluation& gathered) {
    labelling.work({}, searching(depth, search, gathered));
  });
  return labelling.take_labels();
}

std::vector<Label> solve_each(std::span<const Position> positions, const LabelOptions& options) {
  return label_each(positions, options, [&](Engine& engine, const Position& position, const StopCheck& stop) {
    const Solution solution =
        engine.solve(position, {.stop = stop, .any_best = options.any_best, .first_best = options.first_best});
    return Label{solution.score, solution.best_move, solution.nodes, solution.first_best};
  });
}

}  // namespace othorro
