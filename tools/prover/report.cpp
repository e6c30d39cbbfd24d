#include "report.hpp"

#include <fmt/format.h>

#include "othorro/notation.hpp"
#include "render/mismatch.hpp"
#include "report/json.hpp"

namespace othorro::prover {
namespace {

std::string name_of(Topology topology) { return topology == Topology::torus ? "torus" : "flat"; }
std::string name_of(Rule rule) { return rule == Rule::moves ? "moves" : "flips"; }

std::string json_row(const Theorem& theorem, const ProofResult& outcome) {
  Json row;
  row.set("layout", std::string(theorem.layout.name)).set("topology", name_of(theorem.topology));
  row.set("size", theorem.size).set("rule", name_of(theorem.rule));
  row.set("proved", outcome.proved).set("seconds", outcome.seconds);
  if (const std::optional<Mismatch>& wrong = outcome.refutation) {
    row.set("board", board_string(wrong->position)).set("side", wrong->position.side()).set("move", wrong->move);
    row.set("expected", wrong->expected.text).set("actual", wrong->actual.text);
  }
  if (!outcome.proved) row.set("reason", outcome.reason);
  return row.text() + '\n';
}

std::string text_row(const Theorem& theorem, const ProofResult& outcome) {
  std::string row =
      fmt::format("{:<6}  {:<8}  {:>4}  {}  {:<6}  {:>7.2f}", theorem.layout.name, name_of(theorem.topology),
                  theorem.size, name_of(theorem.rule), outcome.proved ? "yes" : "NO", outcome.seconds);
  if (outcome.refutation) row += "  " + to_string(outcome.refutation->position);
  if (!outcome.proved) row += "  (" + outcome.reason + ')';
  return row + '\n';
}

}  // namespace

void Report::add(const Theorem& theorem, const ProofResult& outcome) {
  if (rows_++ == 0 && !json_) print_("layout  topology  size  rule   proved  seconds\n");
  print_(json_ ? json_row(theorem, outcome) : text_row(theorem, outcome));
  if (outcome.proved) ++proved_;
  if (!outcome.refutation) return;
  for (const Mismatch& earlier : refutations_) {
    if (earlier.culprit == outcome.refutation->culprit) return;
  }
  refutations_.push_back(*outcome.refutation);
}

int Report::finish() const {
  if (!json_) {
    for (const Mismatch& mismatch : refutations_) print_('\n' + cli::draw_mismatch(mismatch));
    print_(fmt::format("\n{} of {} proved.\n", proved_, rows_));
  }
  return proved_ == rows_ ? 0 : refutations_.empty() ? 2 : 1;
}

}  // namespace othorro::prover
