// CSV and TSV, as spreadsheets and data sets have them: "id,board,side" or "id;winner;moves".
#include <algorithm>

#include "formats/records/formats.hpp"
#include "formats/text/notations.hpp"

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

/// The names of the columns in lower case. Where one of those that are read is missing, its first synonym gets its
/// name.
std::vector<std::string> names_in(const std::vector<Line>& header) {
  std::vector<std::string> names;
  for (const Line& cell : header)
    std::erase_if(names.emplace_back(lower(cell.text)), [](char c) { return !is_letter(c); });
  for (const std::string_view group : {"board fen position plateau", "moves transcript coups",
                                       "side sidetomove tomove turn player colour color trait joueur"}) {
    const std::vector<std::string_view> synonyms = split(group, " ");
    const auto found = std::find_first_of(synonyms.begin(), synonyms.end(), names.begin(), names.end());
    if (found != synonyms.end()) *std::find(names.begin(), names.end(), *found) = synonyms[0];
  }
  return names;
}

bool has_board(const Entry& entry) { return entry.kind == Kind::one_line || has_board_inside(entry.line); }
bool has_moves(const Line& cell) { return leading_moves(cell).count > 1; }  // One may be a name, such as "p1".
bool is_data(const Line& cell) { return is_digit(cell.text[0]) || has_moves(cell); }

}  // namespace

void Table::take_header(Parser& parser) {
  Lookahead& lines = parser.lines();
  if (lines[0].line.text.starts_with("sep=")) lines.drop(1);  // Excel's
  const Entry& first = lines[0];
  if (first.kind != Kind::words || first.has_moves() || has_board(first) || opens_pgn(first) || opens_game(first.line))
    return;
  const char delimiter = delimiter_of(first);
  const std::vector<Line> cells = cells_of(first, delimiter), below = cells_of(lines[1], delimiter);
  const bool is_remark = cells.size() == 2 && cells[0].text.empty();  // "; moves"
  if (is_remark || below.size() != cells.size() || std::any_of(cells.begin(), cells.end(), is_data)) return;

  const std::vector<std::string> names = names_in(cells);
  const bool has_known_name =
      std::any_of(names.begin(), names.end(), [](const auto& name) { return name == "board" || name == "moves"; });
  const bool is_above_first_row =
      columns_.empty() && (has_board(lines[1]) || std::any_of(below.begin(), below.end(), has_moves));
  if (cells.size() > 1 ? !has_known_name && !is_above_first_row : !has_known_name || parser.title_length(0)) return;
  columns_ = cells.size() > 1 ? names : std::vector<std::string>();  // The rows of a single column are ordinary lines.
  delimiter_ = delimiter;
  lines.drop(1);
}

std::optional<Reading> Table::take_row(Lookahead& lines, int size, bool may_lack_header) const {
  if (columns_.empty() && !may_lack_header) return std::nullopt;
  const std::vector<Line> cells = cells_of(lines[0], columns_.empty() ? delimiter_of(lines[0]) : delimiter_);
  Members row;
  for (std::size_t i = 0; i < cells.size() && !columns_.empty(); ++i) {
    if (!cells[i].text.empty()) row.emplace(i < columns_.size() ? columns_[i] : "past the header", Cursor(cells[i]));
  }
  const bool is_game = !row.contains("board");
  if (is_game && std::count_if(cells.begin(), cells.end(), has_moves) == 1) {
    row.emplace("moves", Cursor(*std::find_if(cells.begin(), cells.end(), has_moves)));
  }
  if (cells.size() < 2 || (is_game && (!row.contains("moves") || has_board(lines[0])))) return std::nullopt;

  lines.drop(1);
  if (row.contains("past the header")) row.at("past the header").fail("this row has more cells than the header");
  const std::string start_size = row.contains("size") ? row.at("size").excerpt().text : std::to_string(size);
  const Line board = is_game ? Line{cells[0].number, "start:" + start_size} : row.at("board").excerpt();
  Cursor list(board);
  Reading reading = opens_python(board) ? read_nested_list(list, false) : read_one_line(board);
  if (is_game) row.erase("side");  // Beside a whole game, "player" and "colour" mean something else.
  read_side_and_topology(row, reading);
  // Beside a board, a number under "moves" is a count.
  if (row.contains("moves") && (is_game || !is_number(row.at("moves").rest())))
    reading.moves = row.at("moves").excerpt();
  return reading;
}

}  // namespace othorro::records
