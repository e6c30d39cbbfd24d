// tools/prove: proves the kernels' moves and flips on every board, and prints a row for each proof.
#include <fmt/format.h>
#include <getopt.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/runtime/team.hpp"
#include "flags/command.hpp"
#include "othorro/cores.hpp"
#include "othorro/error.hpp"
#include "othorro/number.hpp"
#include "report.hpp"
#include "terminal/output.hpp"

namespace othorro::prover {
namespace {

constexpr std::string_view usage = R"(Usage: tools/prove [FLAG...]
Proves that the kernels' legal moves and flips are the rules', on every board. See docs/verify.md.

  --sizes LIST       such as 2-12,33; 2-16 by default
  --layout NAME      word, rows or sliced; all by default
  --threads N        all cores by default
  --timeout SECONDS  for each question to Z3; 60 by default
  --json             a JSON object for each proof
)";

std::vector<int> parse_sizes(std::string_view text) {
  return cli::parse_ranges("--sizes", "size", text, min_size, max_size);
}

struct Options {
  std::vector<int> sizes = parse_sizes("2-16");
  std::optional<std::string> layout;
  int threads = available_cores();
  std::chrono::duration<double> timeout{60};
  bool json = false;
  bool help = false;
};

std::chrono::duration<double> parse_timeout(std::string_view text) {
  if (const auto seconds = number_in(text, 0.001, 1e6)) return std::chrono::duration<double>(*seconds);
  throw Error(fmt::format("--timeout takes 0.001 to 1000000 seconds, not '{}'", text));
}

Options parse_options(int argc, char** argv) {
  const std::array<option, 7> flags{{{"sizes", required_argument, nullptr, 's'},
                                     {"layout", required_argument, nullptr, 'l'},
                                     {"threads", required_argument, nullptr, 'n'},
                                     {"timeout", required_argument, nullptr, 't'},
                                     {"json", no_argument, nullptr, 'j'},
                                     {"help", no_argument, nullptr, 'h'}}};
  Options options;
  for (int flag = 0; (flag = getopt_long(argc, argv, "h", flags.data(), nullptr)) != -1;) {
    switch (flag) {
      case 's': options.sizes = parse_sizes(optarg); break;
      case 'l': options.layout = optarg; break;
      case 'n': options.threads = static_cast<int>(cli::parse_number("--threads", optarg, 1, max_threads)); break;
      case 't': options.timeout = parse_timeout(optarg); break;
      case 'j': options.json = true; break;
      case 'h': options.help = true; break;
      default: throw Error("tools/prove --help lists the flags");  // getopt has said what is wrong.
    }
  }
  if (optind < argc) throw Error(fmt::format("unexpected argument '{}'; sizes go after --sizes", argv[optind]));
  return options;
}

std::vector<Theorem> list_theorems(const Options& options) {
  std::vector<Theorem> theorems;
  for (int size = min_size; size <= max_size; ++size) {
    if (std::find(options.sizes.begin(), options.sizes.end(), size) == options.sizes.end()) continue;
    for (const Layout& layout : layouts) {
      if (size < layout.smallest_size || size > layout.largest_size) continue;
      if (options.layout && options.layout != layout.name) continue;
      for (const Topology topology : {Topology::torus, Topology::flat}) {
        if (topology == Topology::flat && size > max_flat_size) continue;
        for (const Rule rule : {Rule::moves, Rule::flips}) theorems.push_back({layout, topology, size, rule});
      }
    }
  }
  if (theorems.empty()) {
    throw Error(fmt::format("no layout '{}' has those sizes; there are word (2-8), rows (9-64) and sliced (2-64)",
                            options.layout.value_or("")));
  }
  return theorems;
}

int run(const Options& options) {
  const std::vector<Theorem> theorems = list_theorems(options);
  Report report(options.json, cli::print);
  std::vector<std::optional<ProofResult>> outcomes(theorems.size());
  std::atomic<std::size_t> next = 0;
  std::size_t printed = 0;
  std::mutex printing;
  Team team(options.threads, {});
  team.run([&, failed = team.stop_check()](int) {
    for (std::size_t at = next++; at < theorems.size() && !failed(); at = next++) {
      ProofResult outcome = prove(theorems[at], options.timeout);
      const std::lock_guard lock(printing);
      outcomes[at] = std::move(outcome);
      for (; printed < outcomes.size(); ++printed) {
        const std::optional<ProofResult>& ready = outcomes[printed];
        if (!ready) break;
        report.add(theorems[printed], *ready);
      }
    }
  });
  return report.finish();
}

}  // namespace
}  // namespace othorro::prover

int main(int argc, char** argv) {
  using namespace othorro;
  try {
    const prover::Options options = prover::parse_options(argc, argv);
    if (!options.help) return prover::run(options);
    cli::print(prover::usage);
    return 0;
  } catch (const std::exception& error) {
    cli::note(error.what());
    return 2;
  }
}
