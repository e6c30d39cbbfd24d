#include "flags/shared_flags.hpp"

#include "othorro/cores.hpp"

namespace othorro::cli {

void declare_whole_board(Flags& flags, bool& whole_board) {
  flags.toggle("--whole-board", whole_board, "Never take the last plies of a sparse board to a smaller torus");
}

void declare_json(Flags& flags, bool& json) { flags.toggle("--json", json, "Print one JSON object a line"); }

void declare_backend(Flags& flags, EngineOptions& options) {
  flags.choice("--backend", options.backend, {{"bitboard", Backend::bitboard}, {"reference", Backend::reference}},
               "The fast engine (default), or the plain one");
}

Flag& declare_isa(Flags& flags, EngineOptions& options) {
  return flags.choice(
      "--isa", options.isa,
      {{"auto", std::nullopt}, {"portable", Isa::portable}, {"avx2", Isa::avx2}, {"avx512", Isa::avx512}},
      "The kernels (default: the best that the CPU has)");
}

void declare_isas(Flags& flags, std::vector<Isa>& isas) {
  flags.choice("--isa", isas,
               {{"auto", {}},
                {"portable", {Isa::portable}},
                {"avx2", {Isa::avx2}},
                {"avx512", {Isa::avx512}},
                {"all", supported_isas()}},
               "The kernels (default: the best that the CPU has)");
}

void declare_hash(Flags& flags, EngineOptions& options) {
  constexpr std::uint64_t largest = std::uint64_t{1} << 30;
  flags.number("--hash MIB", options.hash_mib, 0, largest, "The most that the table may take; 0 is no table");
}

void declare_threads(Flags& flags, int& threads) {
  threads = available_cores();
  flags.number("--threads N", threads, 1, max_threads, "Threads to use (default: the cores that are allowed)");
}

void declare_engine(Flags& flags, EngineOptions& options) {
  declare_backend(flags, options);
  declare_isa(flags, options);
  declare_threads(flags, options.threads);
  declare_hash(flags, options);
}

void declare_one_thread(Flags& flags) {
  flags.add("--threads N", "No effect: one thread is used, so that node counts repeat",
            [](const std::string& text) { parse_number("--threads", text, 1, max_threads); });
}

}  // namespace othorro::cli
