// What every proof rests on: the circuit, the questions to Z3, and the formula of the rules.
#include <gtest/gtest.h>

#include <bitset>
#include <random>

#include "check/questions/samples.hpp"
#include "claims/failures.hpp"
#include "logic/decider.hpp"
#include "logic/rules_formula.hpp"
#include "othorro/notation.hpp"
#include "othorro/reference.hpp"

namespace othorro::prover {
namespace {

TEST(Decider, AgreesWithTruthTables) {
  constexpr int variable_count = 5;
  using Table = std::bitset<1 << variable_count>;
  circuit().clear();
  std::vector<std::pair<Bit, Table>> formulas{{no, Table()}};
  for (int variable = 0; variable < variable_count; ++variable) {
    formulas.emplace_back(circuit().variable(), Table());
    for (std::size_t row = 0; row < Table().size(); ++row) formulas.back().second[row] = (row >> variable & 1) != 0;
  }

  std::mt19937 random(1);
  Decider decider(std::chrono::hours(1));
  int contradictions = 0;
  for (int round = 0; round < 400; ++round) {
    const auto [a, table_a] = formulas[random() % formulas.size()];
    const auto [b, table_b] = formulas[random() % formulas.size()];
    const std::array<std::pair<Bit, Table>, 6> gates{{{a & b, table_a & table_b},
                                                      {a & ~b, table_a & ~table_b},
                                                      {a | b, table_a | table_b},
                                                      {a ^ b, table_a ^ table_b},
                                                      {a ^ (a & b), table_a & ~table_b},
                                                      {a ^ (b & a), table_a & ~table_b}}};
    const auto [formula, table] = gates[random() % gates.size()];
    const Decision decision = decider.decide(formula);
    ASSERT_EQ(decision.kind, table.any() ? Decision::Kind::sometimes : Decision::Kind::never);
    if (table.none()) {
      contradictions += formula == no ? 0 : 1;
      continue;
    }
    const Circuit::Values values = circuit().evaluate(decision.true_variables);
    int row = 0;
    for (int variable = 0; variable < variable_count; ++variable) {
      if (values(formulas[1 + variable].first)) row |= 1 << variable;
    }
    EXPECT_TRUE(table[row]);
    EXPECT_TRUE(values(formula));
    formulas.emplace_back(formula, table);
  }
  EXPECT_GT(contradictions, 5);  // Those that folding did not settle.
}

TEST(Failures, AreTrueWhereAClaimIsFalseAndSoIsOneOfTheirCauses) {
  std::mt19937 random(1);
  Decider decider(std::chrono::hours(1));
  const auto is_never = [&](Bit formula) { return decider.decide(formula).kind == Decision::Kind::never; };
  for (const Meaning meaning : {Meaning::moves, Meaning::flips, Meaning::discs, Meaning::number}) {
    circuit().clear();
    const BoardFormula board(4, Topology::torus);
    const Wires right = meaning == Meaning::discs ? discs_after(board, Wires(16)) : legal_moves(board);
    for (std::size_t at = 0; at < right.size(); ++at) {
      Claim claim{"one wrong bit", meaning, right, right};
      const Bit slip = board.mover[random() % 16] & board.other[random() % 16];
      claim.actual[at] = at % 2 == 0 ? right[at] | slip : right[at] & ~slip;
      Bit fails = no;
      for (const Failure& failure : failures(claim, board, Square{1, 2})) {
        fails = fails | failure.formula;
        EXPECT_TRUE(failure.causes.empty() || is_never(failure.formula & ~any_of(failure.causes)));
      }
      EXPECT_TRUE(is_never(fails ^ claim.actual[at] ^ right[at]));
    }
  }
}

/// The values that make a board of variables into `position`, whose Black is the mover.
Circuit::Values values_for(const Position& position) {
  Wires variables, chosen;
  for (std::uint32_t node = 1; node < circuit().nodes().size(); ++node) {
    if (!circuit().nodes()[node].is_gate()) variables.push_back({2 * node});
  }
  for (std::size_t at = 0; at < position.cells().size(); ++at) {
    const Cell cell = position.cells()[at];
    if (cell != Cell::wall)
      chosen.push_back(variables.at(3 * at + (cell == Cell::black ? 0 : cell == Cell::white ? 1 : 2)));
  }
  return circuit().evaluate(chosen);
}

/// Returns how many moves were compared.
int compare_with_reference(const std::vector<Position>& positions) {
  circuit().clear();
  const BoardFormula board(positions.front().size(), positions.front().topology());
  const Wires moves = legal_moves(board);
  const int spacing = board.size > 16 ? 61 : 1;  // The formulas of all the flips would be too large.
  std::vector<Wires> discs(board.area());
  for (int at = 0; at < board.area(); at += spacing) {
    discs[at] = discs_after(board, board.square(at), flips(board, board.square(at)));
  }

  int compared = 0;
  for (const Position& position : positions) {
    const Circuit::Values values = values_for(position);
    EXPECT_EQ(board.position(values), position) << "the variables cannot make " << to_string(position);
    const reference::Board plain = reference::to_board(position);
    std::vector<Square> found;
    for (int at = 0; at < board.area(); ++at) {
      if (values(moves[at])) found.push_back(board.square(at));
    }
    EXPECT_EQ(found, reference::legal_moves(plain, Side::black)) << to_string(position);
    for (const Square move : found) {
      const Wires& both = discs[board.index(move)];
      if (both.empty()) continue;
      BoardFormula after = board;
      after.mover.assign(both.begin(), both.begin() + board.area());
      after.other.assign(both.begin() + board.area(), both.end());
      EXPECT_EQ(after.position(values),
                reference::to_position(reference::play_move(plain, Side::black, move), Side::black, board.topology))
          << to_string(move) << " on " << to_string(position);
      ++compared;
    }
  }
  return compared;
}

TEST(RulesFormula, IsTheReferenceOnEverySmallBoard) {
  for (const Topology topology : {Topology::torus, Topology::flat}) {
    for (const int size : {2, 3}) {
      const int cell_kinds = size == 2 ? 4 : 3;  // Walls would make 3x3 take too long.
      std::vector<Position> positions{Position(size, topology)};
      for (int at = 0; at < size * size; ++at) {
        for (const Position& fewer : std::vector(positions)) {
          for (int cell = 1; cell < cell_kinds; ++cell) {
            positions.emplace_back(fewer).set({at / size, at % size}, static_cast<Cell>(cell));
          }
        }
      }
      EXPECT_EQ(compare_with_reference(positions) > 0, size == 3 || topology == Topology::torus);
    }
  }
}

TEST(RulesFormula, IsTheReferenceOnEachKindOfSample) {
  std::mt19937 random(1);
  for (const verify::Terrain terrain : {verify::Terrain::torus, verify::Terrain::flat}) {
    for (const int size : {3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 33}) {
      std::vector<Position> positions;
      for (int index = 0; index < (size > 16 ? 2 : 6) * verify::board_kinds; ++index) {
        Position position = verify::random_position(1, size, index, terrain);
        position.set_side(Side::black);
        positions.push_back(position);
        for (int wall = 0; wall < size / 2; ++wall) {
          position.set({static_cast<int>(random() % size), static_cast<int>(random() % size)}, Cell::wall);
        }
        positions.push_back(position);
      }
      EXPECT_GT(compare_with_reference(positions), 0) << size;
    }
  }
}

}  // namespace
}  // namespace othorro::prover
