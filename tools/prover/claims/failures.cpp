#include "claims/failures.hpp"

#include <array>
#include <map>
#include <stdexcept>
#include <unordered_map>

namespace othorro::prover {
namespace {

/// A bit for each of the four lines through some square.
using LineSet = unsigned;
constexpr LineSet every_line = 15;

/// The lines through `centre` that `square` is on.
LineSet lines_of(const BoardFormula& board, Square centre, Square square) {
  const int down = square.row - centre.row, right = square.column - centre.column;
  const auto is_zero = [&](int x) { return (board.topology == Topology::torus ? x % board.size : x) == 0 ? 1U : 0U; };
  return is_zero(down) | is_zero(right) << 1 | is_zero(down - right) << 2 | is_zero(down + right) << 3;
}

/// Takes apart the formula of a legal move, which is an OR of something for each line through its square.
class LineSorter {
 public:
  LineSorter(const BoardFormula& board, Square centre) : board_(board), centre_(centre) {}

  /// Splits `formula` into parts whose OR it is. A poor split makes the parts harder to decide, but is never unsound.
  std::array<Bit, every_line + 1> parts(Bit formula) {
    std::array<Bit, every_line + 1> sorted{};
    add(formula, yes, sorted);
    return sorted;
  }

 private:
  /// Adds `factor & formula`.
  void add(Bit formula, Bit factor, std::array<Bit, every_line + 1>& sorted) {
    const LineSet lines = lines_that_hold(formula);
    const auto [left, right] = circuit().nodes().at(formula.node());
    if (lines == 0 && left != no) {
      if (formula.is_negated()) return add(~left, factor, sorted), add(~right, factor, sorted);
      if (lines_that_hold(left) == every_line) return add(right, factor & left, sorted);
      if (lines_that_hold(right) == every_line) return add(left, factor & right, sorted);
    }
    Bit& part = sorted[lines & -lines];
    part = part | (factor & formula);
  }

  /// The lines that each hold all the squares on which a formula depends.
  LineSet lines_that_hold(Bit formula) {
    if (formula.is_constant()) return every_line;
    if (const auto known = lines_.find(formula.node()); known != lines_.end()) return known->second;
    const Circuit::Node node = circuit().nodes().at(formula.node());
    const LineSet lines = node.is_gate() ? lines_that_hold(node.left) & lines_that_hold(node.right)
                                         : lines_of(board_, centre_, board_.square_of(formula));
    return lines_[formula.node()] = lines;
  }

  const BoardFormula& board_;
  Square centre_;
  std::unordered_map<std::uint32_t, LineSet> lines_;
};

/// Two ORs can differ only where a pair of their terms does.
Wires differences_by_line(const BoardFormula& board, Square square, Bit actual, Bit expected) {
  LineSorter sorter(board, square);
  const auto actual_parts = sorter.parts(actual), expected_parts = sorter.parts(expected);
  Wires differences;
  for (LineSet line = 0; line <= every_line; ++line) differences.push_back(actual_parts[line] ^ expected_parts[line]);
  return differences;
}

std::vector<Failure> failures_by_line(const Claim& claim, const BoardFormula& board, Square move) {
  std::map<LineSet, Bit> lines;
  for (int step = 0; step < board.area(); ++step) {
    // Starting from the move gives parallel lines the same shape.
    const int square = board.index(move.row + step / board.size, move.column + step);
    for (std::size_t at = square; at < claim.actual.size(); at += board.area()) {
      if (claim.actual[at] == claim.expected[at]) continue;
      Bit& line = lines[lines_of(board, move, board.square(square))];
      line = line | (claim.actual[at] ^ claim.expected[at]);
    }
  }
  std::vector<Failure> found;
  found.reserve(lines.size());
  for (const auto& [which, line] : lines) found.push_back({line & claim.given});
  return found;
}

}  // namespace

std::vector<Failure> failures(const Claim& claim, const BoardFormula& board, std::optional<Square> move) {
  if (claim.actual.size() != claim.expected.size()) throw std::logic_error(claim.subject + " has the wrong length");
  if (claim.actual == claim.expected) return {};
  if (move && (claim.meaning == Meaning::flips || claim.meaning == Meaning::discs)) {
    return failures_by_line(claim, board, *move);
  }
  std::vector<Failure> found;
  for (int at = 0; at < static_cast<int>(claim.actual.size()); ++at) {
    found.push_back({(claim.actual[at] ^ claim.expected[at]) & claim.given});
    if (claim.meaning == Meaning::moves) {
      found.back().causes = differences_by_line(board, board.square(at), claim.actual[at], claim.expected[at]);
    }
  }
  return found;
}

}  // namespace othorro::prover
