// tools/prove: proves the kernels' moves and flips on every board, and prints a row for each proof.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/runtime/team.hpp"
#include "flags/arguments.hpp"
#include "flags/command.hpp"
#include "flags/shared_flags.hpp"
#include "othorro/error.hpp"
#include "othorro/limits.hpp"
#include "report.hpp"
#include "terminal/output.hpp"

namespace othorro::prover {
namespace {

struct Options {
  std::string sizes = "2-16";
  std::optional<std::string> layout;
  int threads = 1;
  cli::Seconds timeout{60};
  bool json = false;
};

std::vector<Theorem> list_theorems(const Options& options) {
  const std::vector<int> sizes = cli::parse_ranges("--sizes", "size", options.sizes, min_size, max_size);
  std::vector<Theorem> theorems;
  for (int size = min_size; size <= max_size; ++size) {
    if (std::find(sizes.begin(), sizes.end(), size) == sizes.end()) continue;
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

int prove_all(const Options& options) {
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

class Prove : public cli::Command {
 public:
  [[nodiscard]] cli::Help help() const override {
    return {"prove", "Prove the kernels' moves and flips on every board", {"tools/prove --sizes 17 --layout rows"}};
  }

  void declare(cli::Flags& flags) override {
    flags.text("--sizes LIST", options_.sizes, "Such as 2-12,33 (default: 2-16)");
    flags.text("--layout NAME", options_.layout, "word, rows or sliced (default: all)");
    flags.seconds("--timeout SECONDS", options_.timeout, "For each query to Z3 (default: 60)");
    cli::declare_threads(flags, options_.threads);
    cli::declare_json(flags, options_.json);
  }

  cli::Exit run() override { return static_cast<cli::Exit>(prove_all(options_)); }

 private:
  Options options_;
};

}  // namespace
}  // namespace othorro::prover

int main(int argc, char** argv) {
  using namespace othorro;
  try {
    prover::Prove command;
    return cli::parse_flags(command, {argv + 1, argv + argc}, "tools/prove") ? static_cast<int>(command.run()) : 0;
  } catch (const std::exception& error) {
    cli::note(error.what());
    return 2;
  }
}
