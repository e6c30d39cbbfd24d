#include "render/annotation.hpp"

#include <fmt/format.h>

#include "othorro/notation.hpp"
#include "render/drawing.hpp"
#include "terminal/figures.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {
namespace {

constexpr std::string_view annotation_columns = "{:>4}  {:<5}  {:<5}  {:<5} {:>6} {:>5}  {}";

std::string annotated_line(std::size_t number, const AnnotatedMove& move) {
  std::string remark = move.exact ? "exact" : fmt::format("depth {}", move.depth);
  if (move.loss > 0) remark += move.exact ? ", a mistake" : ", doubtful";
  if (move.new_winner) remark += fmt::format(": now {}", describe(*move.new_winner));
  const std::string line = fmt::format(annotation_columns, number, side_name(move.side), to_string(move.move),
                                       to_string(move.loss > 0 ? move.best_move : move.move),
                                       fmt::format("{:+}", move.value), move.loss, remark);
  return (move.loss == 0 ? line : styled(move.exact ? Style::red : Style::yellow, line)) + '\n';
}

/// Discs and points of evaluation do not add up, so they are told apart.
std::string losses_of(Side side, const std::vector<AnnotatedMove>& moves) {
  std::string text;
  for (const bool exact : {true, false}) {
    std::uint64_t judged = 0;
    std::uint64_t faults = 0;
    std::uint64_t lost = 0;
    for (const AnnotatedMove& move : moves) {
      if (move.side != side || move.exact != exact) continue;
      ++judged;
      faults += move.loss > 0 ? 1 : 0;
      lost += move.loss;
    }
    if (judged == 0) continue;
    text += fmt::format("{} {} in {} of {}", text.empty() ? side_name(side) + " lost" : ", and",
                        counted(lost, exact ? "disc" : "point"), faults,
                        counted(judged, exact ? "solved move" : "searched move"));
  }
  return text.empty() ? "" : text + ".\n";
}

}  // namespace

std::string annotation_as_text(const Game& game, const std::vector<AnnotatedMove>& moves) {
  std::string text = fmt::format(
      "{}, {}. Values are for the mover: final scores where exact, else points of evaluation.\n{}\n",
      describe_board(game.start()), counted(moves.size(), "move"),
      styled(Style::bold, fmt::format(annotation_columns, "ply", "side", "move", "best", "value", "loss", "verdict")));
  for (std::size_t ply = 0; ply < moves.size(); ++ply) text += annotated_line(ply + 1, moves[ply]);
  return text + losses_of(Side::black, moves) + losses_of(Side::white, moves);
}

Json annotation_as_json(const std::vector<AnnotatedMove>& moves) {
  Json plies = Json::array();
  for (const AnnotatedMove& move : moves) {
    Json ply;
    ply.set("move", move.move).set("best_move", move.best_move).set("loss", move.loss).set("exact", move.exact);
    ply.set("side", move.side).set("value", move.value).set("depth", move.exact ? Json(nullptr) : Json(move.depth));
    plies.append(ply.set("new_winner", move.new_winner));
  }
  return Json().set("plies", plies);
}

}  // namespace othorro::cli
