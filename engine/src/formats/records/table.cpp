// CSV and TSV, as spreadsheets and data sets have them: "id,board,side" or "id;winner;moves".
#include <algorithm>

#include "formats/records/formats.hpp"
#include "formats/text/json.hpp"
#include "formats/text/nested_list.hpp"
#include "formats/text/one_line.hpp"

namespace othorro::records {
namespace {

/// Where both occur, a semicolon parts the cells and a comma is a decimal point.
char delimiter_of(const Entry& entry) {
  const auto has = [&](char c) { return trimmed(entry.raw).find(c) != std::string_view::npos; };
  return has('\t') ? '\t' : has(';') ? ';' : ',';
}

std::vector<Line> cells_of(const Entry& entry, char delimiter) {
  const std::string text = entry.raw + delimiter;
  std::vector<Line> cells;
  bool in_quotes = false;
  for (std::size_t start = 0, end = 0; entry.kind != Kind::json && !entry.is_unreadable() && end < text.size(); ++end) {
    if (text[end] == '"') in_quotes = !in_quotes;
    if (text[end] != delimiter || in_quotes) continue;
    const std::string_view cell = trimmed(std::string_view(text).substr(start, end - start), " \"");
    cells.push_back(
        {entry.line.number, tidy(cell.substr(0, cell.find('%'))), static_cast<std::size_t>(cell.data() - text.data())});
    start = end + 1;
  }
  return cells;
}

/// A column's name in lower case, with the usual synonyms replaced.
std::string column_named(const Line& cell) {
  std::string name = lower(cell.text);
  std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  const auto is_in = [&](std::string_view names) { return names.find(' ' + name + ' ') != std::string_view::npos; };
  if (is_in(" fen plateau ")) return "board";
  if (is_in(" turn player mover tomove sidetomove colour color trait joueur ")) return "side";
  return is_in(" transcript coups ") ? "moves" : name;
}

bool has_moves(const Line& cell) { return leading_moves(cell).count > 1; }  // One may be a name, such as "p1".

}  // namespace

bool Table::take_header(Lookahead& lines, bool is_title) {
  const auto is_data = [](const Line& cell) { return is_digit(cell.text[0]) || has_moves(cell); };
  const char delimiter = delimiter_of(lines[0]);
  const std::vector<Line> cells = cells_of(lines[0], delimiter);
  if (lines[0].kind != Kind::words || lines[0].has_moves() || has_board_inside(lines[0].line) || opens_pgn(lines[0]) ||
      opens_game(lines[0].line) || std::any_of(cells.begin(), cells.end(), is_data)) {
    return false;
  }
  std::vector<std::string> names(cells.size());
  std::transform(cells.begin(), cells.end(), names.begin(), column_named);
  const auto has = [&](const char* name) { return std::find(names.begin(), names.end(), name) != names.end(); };
  // The program's own output has the number of a position under "position", so "board" comes first.
  if (!has("board")) std::replace(names.begin(), names.end(), std::string("position"), std::string("board"));

  const std::vector<Line> below = cells_of(lines[1], delimiter);
  const bool is_remark = names.size() == 2 && names[0].empty();  // "; moves"
  const bool has_known_name = (has("board") || has("moves")) && (cells.size() > 1 || !is_title);
  const bool is_above_row = lines[1].kind == Kind::one_line || has_board_inside(lines[1].line) ||
                            std::any_of(below.begin(), below.end(), has_moves);
  const bool is_first_header = columns_.empty() && cells.size() > 1 && is_above_row;
  if (is_remark || below.size() != cells.size() || !(has_known_name || is_first_header)) return false;
  columns_ = names;
  delimiter_ = delimiter;
  lines.drop(1);
  return true;
}

std::optional<Reading> Table::take_row(Lookahead& lines, int size, bool may_lack_header) const {
  const bool has_header = columns_.size() > 1;
  if (!has_header && !may_lack_header) return std::nullopt;
  const std::vector<Line> cells = cells_of(lines[0], has_header ? delimiter_ : delimiter_of(lines[0]));
  Members row;
  for (std::size_t i = 0; i < std::min(cells.size(), columns_.size()); ++i) {
    if (!cells[i].text.empty()) row.emplace(columns_[i], Cursor(cells[i]));
  }
  const bool has_other_board = lines[0].kind == Kind::one_line || has_board_inside(lines[0].line);
  if (cells.size() < 2 || (!row.contains("board") && has_other_board)) return std::nullopt;
  if (!row.contains("board") && std::count_if(cells.begin(), cells.end(), has_moves) == 1) {
    row.emplace("moves", Cursor(*std::find_if(cells.begin(), cells.end(), has_moves)));
  }
  if (!row.contains("board") && !row.contains("moves")) return std::nullopt;

  lines.drop(1);
  for (std::size_t i = columns_.size(); has_header && i < cells.size(); ++i) {
    if (!cells[i].text.empty())
      Cursor(cells[i]).fail(
          "this row has more cells than the header: put quotes round a cell that has the delimiter in it");
  }
  const std::string start =
      "start:" + (row.contains("size") ? std::string(row.at("size").rest()) : std::to_string(size));
  const Line board = row.contains("board") ? row.at("board").excerpt() : Line{cells[0].number, start};
  Cursor list(board);
  Reading reading = opens_python(board) ? read_nested_list(list, false) : read_one_line(board);
  if (!row.contains("board")) row.erase("side");  // Beside a whole game, "player" and "colour" mean something else.
  read_side_and_topology(row, reading);
  if (row.contains("moves") && !(row.contains("board") && is_number(row.at("moves").rest())))
    reading.moves = row.at("moves").excerpt();
  return reading;
}

}  // namespace othorro::records
