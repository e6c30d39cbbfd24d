// The Google Benchmark suites. A name reads WORK/PATH/POSITION/size:N.
// PATH is the reference or an instruction set. The counters are `nodes` for one run and `rate` for a second.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <map>

#include "bitboard/isa/dispatch.hpp"
#include "bitboard/node_array.hpp"
#include "positions.hpp"

namespace othorro::bench {
namespace {

constexpr std::array sizes{5, 6, 7, 8, 9, 10, 12, 13, 16, 17, 24, 32, 33, 48, 64};

struct Path {
  std::string name;
  EngineOptions options;

  [[nodiscard]] bool is_reference() const { return options.backend == Backend::reference; }
};

/// Does the work once, and returns its number of nodes.
using Work = std::function<std::uint64_t()>;

/// `prepare` is called outside the timing, and only if the benchmark runs.
void add(const std::string& name, const std::function<Work()>& prepare) {
  const auto run = [prepare](benchmark::State& state) {
    const Work work = prepare();
    double nodes = 0;
    for ([[maybe_unused]] auto iteration : state) nodes = static_cast<double>(work());
    state.counters["nodes"] = nodes;
    state.counters["rate"] = benchmark::Counter(nodes, benchmark::Counter::kIsIterationInvariantRate);
  };
  benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMicrosecond);
}

const Position& middle_game(int size) {
  static std::map<int, Position> made;
  if (!made.contains(size)) made.emplace(size, half_full(size));
  return made.at(size);
}

/// The kernels alone, without the conversion from a Position.
template <int Stride>
Work kernel_work(Isa isa, const Position& position, bool flips) {
  const std::shared_ptr kernels = make_kernels(isa, Shape<Stride>(position));
  const Board<Stride> board = to_board<Stride>(position);
  if (!flips) return [=] { return kernels->legal_moves(board).any() ? 1 : 0; };
  const auto children = std::make_shared<NodeArray<Stride>>(every_move);
  return [=, moves = kernels->legal_moves(board)] {
    Bits<Stride> left = moves;
    return kernels->expand(board, left, every_move, Detail::boards, *children, 0);
  };
}

Work rules_work(const Path& path, const Position& position, bool flips) {
  const auto engine = std::make_shared<Engine>(path.options);
  if (!path.is_reference()) {
    return with_shape(position, [&]<int Stride>(const Shape<Stride>&) {
      return kernel_work<Stride>(engine->isa(), position, flips);
    });
  }
  if (!flips) return [=] { return engine->legal_moves(position).empty() ? 0 : 1; };
  return [=, moves = engine->legal_moves(position)] {
    for (const Square move : moves) benchmark::DoNotOptimize(engine->play(position, move));
    return moves.size();
  };
}

/// The greatest depth with about that many leaves or fewer.
int depth_for(const Position& position, double leaves) {
  double last = 1;
  for (int depth = 1;; ++depth) {
    const auto count = static_cast<double>(Engine().perft(position, depth));
    if (count * count / last > leaves || count == last) return depth;
    last = count;
  }
}

Work search_work(const Path& path, Algorithm algorithm, const Position& position, int depth) {
  return
      [=] { return Engine(path.options).search(position, depth, {.algorithm = algorithm, .whole_board = true}).nodes; };
}

void add_by_size(const Path& path, int size) {
  const auto name = [&](const std::string& work, const char* position) {
    return fmt::format("{}/{}/{}/size:{}", work, path.name, position, size);
  };
  add(name("legal_moves", "half"), [=] { return rules_work(path, middle_game(size), false); });
  add(name("flips", "half"), [=] { return rules_work(path, middle_game(size), true); });

  const double scale = path.is_reference() ? 1e5 : 4e7;
  for (const bool start : {true, false}) {
    add(name("perft", start ? "start" : "half"), [=]() -> Work {
      const Position position = start ? Position::start(size) : middle_game(size);
      const int depth = depth_for(position, start ? scale * 64 / (size * size) : scale);
      return [=] { return Engine(path.options).perft(position, depth, {.whole_board = true}); };
    });
  }
  for (const Algorithm algorithm : {Algorithm::minmax, Algorithm::alpha_beta, Algorithm::ordered}) {
    if (algorithm == Algorithm::ordered && path.is_reference()) continue;
    add(name(to_string(algorithm), "half"), [=] {
      const Position& position = middle_game(size);
      return search_work(path, algorithm, position, depth_for(position, scale * 16 / (size * size)));
    });
  }
}

void add_listed(const Path& path, const std::string& work, const std::string& file,
                const std::function<std::uint64_t(Engine, const Position&)>& run) {
  add(fmt::format("{}/{}/listed", work, path.name), [=]() -> Work {
    return [=, positions = listed(file)] {
      std::uint64_t nodes = 0;
      for (const Position& position : positions) nodes += run(Engine(path.options), position);
      return nodes;
    };
  });
}

void add_all(const Path& path) {
  for (const int size : sizes) add_by_size(path, size);
  if (path.is_reference()) return;
  add_listed(path, "ordered", "middle-games.txt", [](Engine e, const Position& p) { return e.search(p, 10).nodes; });
  add_listed(path, "solve", "endings.txt", [](Engine e, const Position& p) { return e.solve(p).nodes; });
  add_listed(path, "outcome", "long-endings.txt", [](Engine e, const Position& p) { return e.outcome(p).nodes; });
}

}  // namespace
}  // namespace othorro::bench

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  using namespace othorro;
  bench::add_all({"reference", {.backend = Backend::reference}});
  for (const Isa isa : supported_isas()) bench::add_all({to_string(isa), {.isa = isa}});
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
}
