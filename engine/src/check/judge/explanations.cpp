// The words for each known mistake.
#include "check/judge/diagnosis.hpp"

namespace othorro::verify {

Explanation explanation_of(Mistake mistake) {
  switch (mistake) {
    case no_wrapping: return {"no wrapping", "Runs stop at the edge, but the board is a torus", false};
    case no_rings: return {"no rings", "A disc that completes a line of opposing discs must flip them all", false};
    case no_diagonal_rings:
      return {"no diagonal rings", "Only rows and columns are taken as rings; Othorro takes both diagonals too", true};
    case live_flips:
      return {"flips made on the live board",
              "One direction sees the flips of another; Othorro decides them all on the board before the move", true};
    case free_pass:
      return {"a pass that does not use a ply", "The depth stays the same after a pass; Othorro lowers it", true};
    case repeated_moves:
      return {"repeated moves counted in mobility", "A move that is listed twice counts twice; Othorro counts it once",
              true};
    case pass_is_leaf:
      return {"a pass that ends the search", "When only one side has no move, the game goes on", false};
    case rings_need_a_disc:
      return {"a mover that needs a disc", "A player with no disc on the board can still close a ring", false};
    case flips_cancel:
      return {"a disc flipped twice", "A disc that two directions reach is turned back, but must change colour", false};
    case shared_rows:
      return {"a copy that shares its rows",
              "plateau_copie must copy each row: a change to one board reaches the other", false};
    case last_of_equals:
      return {"the last of equal moves", "On a tie, joue must keep the first move that coups lists, not the last",
              false};
    case tie_to_white: return {"a tie given to White", "With equal discs, gagnant must say that Black wins", false};
    case starts_from_player:
      return {"a search that starts from j instead of courant",
              "The first move is courant's; j only says whose evaluation is maximised", false};
    case ignores_player:
      return {"a negamax that ignores j",
              "The value is for courant, the side to move; when j is the other player, its sign must change", false};
    case wrong_start:
      return {"a wrong plateau_initial",
              "The start has Black on (0,0) and (1,1), White on (0,1) and (1,0), and no other disc", false};
    case never_prunes:
      return {"an alpha_beta that never prunes",
              "It makes as many evaluations as minmax; it must stop trying moves once alpha reaches beta", false};
    case prunes_one_kind:
      return {"an alpha_beta that cuts off at one kind of node",
              "It must stop trying moves both where j is to move and where the opponent is", false};
    case ignores_evaluation:
      return {"evalue called in place of eval", "The evaluation is an argument, and need not be evalue", false};
    case evaluates_for_wrong_turn:
      return {"eval told that j is to move", "The last argument of eval is whoever moves next on that board", false};
    case swaps_evaluations:
      return {"swapped evaluations", "In combat, Black plays by the first evaluation and White by the second", false};
    case one_pass_ends_combat:
      return {"a game that ends at the first pass", "combat goes on until both players pass in a row", false};
    default: return {"no diagonal moves", "Discs flip in eight directions, not four", false};
  }
}

}  // namespace othorro::verify
