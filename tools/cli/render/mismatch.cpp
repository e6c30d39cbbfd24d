#include "render/mismatch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "othorro/notation.hpp"
#include "othorro/rules.hpp"
#include "render/drawing.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {
namespace {

using Panel = std::vector<std::string>;

/// Without the escape sequences of colour.
std::size_t screen_width(const std::string& line) {
  std::size_t width = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '\033') {
      at = std::min(line.find('m', at), line.size());
    } else {
      ++width;
    }
  }
  return width;
}

std::string side_by_side(const std::vector<Panel>& panels) {
  constexpr std::size_t gap = 4;
  Panel lines;
  std::size_t left = 0;
  for (const Panel& panel : panels) {
    lines.resize(std::max(lines.size(), panel.size()));
    std::size_t width = 0;
    for (std::size_t row = 0; row < panel.size(); ++row) {
      lines[row] += std::string(left - screen_width(lines[row]), ' ') + panel[row];
      width = std::max(width, screen_width(panel[row]));
    }
    left += width + gap;
  }
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

Panel titled(const std::string& title, Panel panel) {
  panel.insert(panel.begin(), styled(Style::bold, title));
  return panel;
}

/// A board, with the squares that differ from `other` standing out; or else a line a fact.
Panel result_panel(const std::string& title, const Mismatch& mismatch, const Finding& finding, const Finding& other) {
  if (!mismatch.move && !finding.board) {
    Panel facts;
    for (std::size_t start = 0; start < finding.text.size(); start += facts.back().size() + 2) {
      facts.push_back(finding.text.substr(start, finding.text.find(", ", start) - start));
    }
    return titled(title, facts);
  }

  const Position board = finding.board.value_or(mismatch.position);
  const Position other_board = other.board.value_or(mismatch.position);
  Marks marks;
  for (int index = 0; index < board.size() * board.size(); ++index) {
    const Square square{index / board.size(), index % board.size()};
    if (board.at(square) != other_board.at(square)) marks.highlights.push_back(square);
  }
  if (!mismatch.move) return titled(title, board_lines(board, marks));
  return titled(fmt::format("{}: {} {}", title, finding.board ? "after" : "cannot play", to_string(*mismatch.move)),
                board_lines(board, marks));
}

/// The command that asks the bitboards the same.
std::string command_line(const Mismatch& mismatch) {
  std::string command = "show";
  if (mismatch.check == Check::perft) {
    command = fmt::format("perft {}", mismatch.depth);
  } else if (mismatch.check == Check::solve) {
    command = "solve";
  } else if (mismatch.check != Check::moves && mismatch.check != Check::evaluation) {
    command = fmt::format("search {} --algorithm {}", mismatch.depth, to_string(mismatch.check));
  }
  if (mismatch.move && mismatch.actual.board) command += " --moves " + to_string(*mismatch.move);
  if (mismatch.position.topology() == Topology::flat) command += " --flat";
  return fmt::format("othorro {} --isa {} --position '{}'", command, mismatch.culprit, to_string(mismatch.position));
}

/// "Wrong minmax-for at depth 2 for White, 4x4 torus, Black to move".
std::string mismatch_title(const Mismatch& mismatch) {
  const auto is_one_of = [&](std::initializer_list<Check> checks) {
    return std::find(checks.begin(), checks.end(), mismatch.check) != checks.end();
  };
  std::string title = "Wrong " + to_string(mismatch.check);
  if (mismatch.player || is_one_of({Check::perft, Check::minmax, Check::alpha_beta, Check::ordered})) {
    title += fmt::format(" at depth {}", mismatch.depth);
  }
  if (mismatch.player) title += " for " + side_name(*mismatch.player);
  title += ", " + describe_board(mismatch.position);
  if (is_one_of(
          {Check::start, Check::cell, Check::place, Check::copy, Check::combat, Check::combat_with, Check::winner}))
    return title;
  return title + fmt::format(", {} to move", side_name(mismatch.position.side()));
}

std::string list_trail(const std::vector<TrailStep>& trail) {
  std::string text = trail.empty() ? "" : "\nIt was found by following these wrong answers down:\n";
  for (const auto& [question, move] : trail) {
    text += fmt::format("  {}{}\n", question, move ? ", then after " + to_string(*move) : "");
  }
  return text;
}

}  // namespace

std::string draw_mismatch(const Mismatch& mismatch) {
  const std::optional<Square>& move = mismatch.move;
  const Finding &expected = mismatch.expected, &actual = mismatch.actual;
  Marks marks;
  if (move) marks.legal_moves = {*move};
  std::vector<Panel> panels{result_panel("expected", mismatch, expected, actual),
                            result_panel(mismatch.culprit, mismatch, actual, expected)};
  if (mismatch.check != Check::start && mismatch.check != Check::opponent) {
    panels.insert(panels.begin(), titled("position", board_lines(mismatch.position, marks)));
  }
  std::string text = mismatch_title(mismatch) + ":\n\n" + side_by_side(panels);
  if (move) {
    text += fmt::format("\n{} is row {}, column {}.\n", to_string(*move), move->row, move->column);
    if (expected.text != actual.text) text += fmt::format("Expected {}; got {}.\n", expected.text, actual.text);
  }
  if (to_string(mismatch.check).ends_with("-with")) {
    text += "\nHere eval is a made-up function of all three of its arguments, with values from -499 to 499.\n";
  }
  if (mismatch.check == Check::winner && rules::status(mismatch.position) != Status::over) {
    text +=
        "\nThis game is unfinished. gagnant is asked about any board, and must name the side that has more discs.\n";
  }
  return fmt::format("{}{}\nTo ask again:\n{}\n", text, list_trail(mismatch.trail),
                     mismatch.question.empty() ? command_line(mismatch) : mismatch.question);
}

std::string draw_fault(const PerftFault& fault, bool is_deepest, const std::optional<Mismatch>& cause) {
  std::string text = fmt::format(
      "It goes wrong {}, with {} to move:\n\n{}\nAt depth {} it counts {}, and the right count is {}.\n",
      fault.moves.empty() ? "on the first board" : "after " + to_string(fault.moves), side_name(fault.position.side()),
      draw_board(fault.position, {.legal_moves = rules::legal_moves(fault.position)}), fault.depth, fault.actual,
      fault.expected);
  if (is_deepest && fault.depth > 0) {
    const std::vector<Move> turns = rules::turns(fault.position);
    text += turns.empty()             ? "The game is over, which counts as one leaf at any depth.\n"
            : turns.front().is_pass() ? "The only move is a pass, which uses a ply.\n"
            : fault.depth == 1
                ? "So the fault is in this board's moves, which should be " + to_string(turns) + ".\n"
                : "Its count after each move is right, so the fault is in this board's moves or flips.\n";
  }
  return text + '\n' + (cause ? draw_mismatch(*cause) : "To ask again:\n") + fault.question + '\n';
}

Json fault_json(const PerftFault& fault) {
  Json json;
  json.set("board", board_string(fault.position)).set("side", fault.position.side()).set("moves", fault.moves);
  json.set("depth", fault.depth).set("expected", fault.expected).set("actual", fault.actual);
  return json.set("topology", topology_name(fault.position)).set("question", fault.question);
}

std::string list_remarks(const std::vector<std::string>& remarks) {
  std::string text;
  for (const std::string& remark : remarks) text += fmt::format("{} {}.\n", styled(Style::yellow, "Remark:"), remark);
  return text;
}

std::string list_explanations(const std::vector<Explanation>& explanations) {
  if (explanations.empty()) return "No known mistake explains these answers.\n";
  std::string text = "These answers are explained by:\n";
  for (const auto& [name, detail, left_open] : explanations) {
    text += fmt::format("  {}\n    {}.\n    {}\n", styled(Style::bold, name), detail,
                        left_open ? "The specification leaves this open." : "That is against the specification.");
  }
  return text;
}

}  // namespace othorro::cli
