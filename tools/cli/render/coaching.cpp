#include "render/coaching.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "othorro/notation.hpp"
#include "othorro/reader.hpp"
#include "render/drawing.hpp"
#include "report/last_move.hpp"
#include "terminal/figures.hpp"

namespace othorro::cli {
namespace {

/// The board before and after Black's move, side by side. The engine plays it, so the picture cannot be wrong.
std::string illustrate_move(std::string_view board, Square move) {
  const Position before = parse_position(board).position;
  const std::vector<std::string> left = board_lines(before, {.legal_moves = {move}});
  const std::vector<std::string> right =
      board_lines(rules::play(before, move), {.highlights = {move}, .flipped = rules::flips(before, move)});
  std::string text = "\n";
  for (std::size_t line = 0; line < left.size(); ++line) {
    text += fmt::format("    {}{:^10}{}\n", left[line], line == left.size() / 2 ? "->" : "", right[line]);
  }
  return text + '\n';
}

std::string describe_proof(Winner result, std::optional<int> score, Side person) {
  if (result == Winner::draw) return "the game is a draw";
  const bool wins = (result == Winner::black) == (person == Side::black);
  std::string verdict = wins ? "you win" : "you lose";
  if (!score) return verdict;
  return verdict + (*score == 0 ? " on equal discs" : " by " + counted(std::abs(*score), "disc"));
}

}  // namespace

std::string explain_rules(Topology topology) {
  const std::string moves =
      "Put a disc on an empty square so that it traps a run of your opponent's discs,\n"
      "along a row, a column or a diagonal, against one of yours. Every trapped run is\n"
      "flipped. With no such move you pass, and when neither side has one the game ends.\n";
  if (topology == Topology::flat) {
    return moves +
           "More discs wins, and equal discs is a draw.\n\n"
           "This board is flat: lines stop at the edges. Without --flat the board is a torus,\n"
           "where lines wrap round and a whole line can be captured as a ring.\n";
  }
  return moves +
         "More discs wins, and equal discs is a win for Black.\n\n"
         "Wrapping: the board is a torus, with no edges and no corners. A line that leaves\n"
         "on the right comes back on the left, and one that leaves at the bottom comes back\n"
         "at the top; diagonals do both. Here Black (#) plays d2, and traps a2 against b2:\n" +
         illustrate_move("----OX---------- X", {1, 3}) +
         "Rings: if all the other squares of a line hold your opponent's discs, your new\n"
         "disc closes the run at both ends and flips them all. Here Black plays b2:\n" +
         illustrate_move("----O-OO-------- X", {1, 1});
}

std::string explain_last_move(const Position& position, Side person) {
  const int empties = position.count(Cell::empty);
  const Side last = empties % 2 == 1 ? position.side() : opponent(position.side());
  const std::string_view why = position.topology() == Topology::torus
                                   ? "That matters: a torus has no safe corner, so discs keep changing sides to the\n"
                                     "end, and between good players whoever moves last nearly always wins."
                                   : "That is a small advantage: what the last move flips cannot be flipped back.";
  return fmt::format("With {} and no pass, {} ({}) has the last move.\n{}\n", counted(empties, "empty square"),
                     side_name(last), last == person ? "you" : "your opponent", why);
}

std::string explain_advice(const Advice& advice, const Position& position) {
  const std::string estimate = advice.forecast
                                   ? fmt::format("the forecast of the score is {:+.1f} discs", *advice.forecast)
                                   : fmt::format("the evaluation is {:+}", advice.value);
  const std::string verdict =
      advice.winner ? "proved: with best play " + describe_proof(*advice.winner, advice.score, position.side())
                    : fmt::format("the winner is not proved; at depth {} {} for you", advice.depth, estimate);
  return fmt::format("Hint: {} ({})\n", to_string(advice.move), verdict);
}

}  // namespace othorro::cli
