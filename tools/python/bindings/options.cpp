#include "bindings/options.hpp"

#include "othorro/notation.hpp"
#include "othorro/weights.hpp"

namespace othorro::python {
namespace {

Evaluation function_of_one(nb::handle function) {
  return [function](Side player, const Position& position, Side /*to_move*/) {
    const nb::gil_scoped_acquire gil;
    return nb::cast<int>(function(to_string(player), position));
  };
}

BatchEvaluation function_of_many(nb::handle function) {
  return [function](const Leaves& leaves, std::span<int> values) {
    const nb::gil_scoped_acquire gil;
    nb::bytearray cells;  // Python owns it, so the function may keep it.
    cells.resize(values.size() * leaves.size() * leaves.size());
    leaves.write_cells({static_cast<std::int8_t*>(cells.data()), cells.size()});
    const auto given = nb::cast<Array<const int>>(function(cells, leaves.size(), leaves.to_move() == leaves.player()));
    if (given.size() != values.size()) throw Error("the evaluation must give a value for each board");
    std::copy_n(given.data(), values.size(), values.begin());
  };
}

}  // namespace

EngineOptions engine_options(const RawEngine& raw) {
  const auto& [backend, isa, threads, hash_mib] = raw;
  EngineOptions options{.backend = named("backend", backend, {Backend::bitboard, Backend::reference}),
                        .threads = threads,
                        .hash_mib = hash_mib};
  if (isa && *isa != "auto") options.isa = named("isa", *isa, {Isa::portable, Isa::avx2, Isa::avx512});
  return options;
}

Algorithm algorithm_named(const std::string& name) {
  return named("algorithm", name, {Algorithm::minmax, Algorithm::alpha_beta, Algorithm::ordered});
}

SearchOptions search_options(const RawSearch& raw) {
  const auto& [algorithm, order, evaluation] = raw;
  const auto& [text, of_one, of_many] = evaluation;
  SearchOptions options;
  if (algorithm) options.algorithm = algorithm_named(*algorithm);
  options.order = parse_move_order(order);
  if (text) set_evaluation(options, parse_evaluation(*text));
  if (of_one) options.evaluation = function_of_one(*of_one);
  if (of_many) options.batch_evaluation = function_of_many(*of_many);
  return options;
}

Gil gil_for(const SearchOptions& search, int threads) {
  return threads == 1 && (search.evaluation || search.batch_evaluation) ? Gil::kept : Gil::released;
}

}  // namespace othorro::python
