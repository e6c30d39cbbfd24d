#include "render/mismatch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "othorro/notation.hpp"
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

/// For a move, the board after it, with the squares that differ from `other` standing out. Otherwise a line a fact.
Panel result_panel(const std::string& title, const Mismatch& mismatch, const Finding& finding, const Finding& other) {
  if (!mismatch.move) {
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

Json finding_json(const Finding& finding) {
  return Json().set("text", finding.text).set("board", finding.board ? Json(board_string(*finding.board)) : nullptr);
}

}  // namespace

std::string draw_mismatch(const Mismatch& mismatch) {
  const auto& [position, check, depth, culprit, move, expected, actual, question] = mismatch;
  const bool has_depth = check != Check::moves && check != Check::evaluation && check != Check::solve;
  std::string text = fmt::format("Wrong {}{}, {}, {} to move:\n\n", to_string(check),
                                 has_depth ? fmt::format(" at depth {}", depth) : "", describe_board(position),
                                 side_name(position.side()));
  Marks marks;
  if (move) marks.legal_moves = {*move};
  text += side_by_side({titled("position", board_lines(position, marks)),
                        result_panel("expected", mismatch, expected, actual),
                        result_panel(culprit, mismatch, actual, expected)});
  if (move) {
    text += fmt::format("\n{} is row {}, column {}.\n", to_string(*move), move->row, move->column);
    if (expected.text != actual.text) text += fmt::format("Expected {}; got {}.\n", expected.text, actual.text);
  }
  return text + "\nTo ask again:\n" + (question.empty() ? command_line(mismatch) : question) + '\n';
}

Json mismatch_json(const Mismatch& mismatch) {
  Json json;
  json.set("board", board_string(mismatch.position)).set("side", mismatch.position.side());
  json.set("size", mismatch.position.size()).set("flat", mismatch.position.topology() == Topology::flat);
  json.set("check", to_string(mismatch.check)).set("depth", mismatch.depth).set("move", mismatch.move);
  json.set("expected", finding_json(mismatch.expected)).set("actual", finding_json(mismatch.actual));
  return mismatch.question.empty() ? json.set("isa", mismatch.culprit) : json.set("question", mismatch.question);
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
