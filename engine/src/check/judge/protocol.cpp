#include "check/judge/protocol.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "base/core/printable.hpp"
#include "check/questions/kinds.hpp"
#include "check/questions/variant.hpp"
#include "othorro/notation.hpp"
#include "othorro/number.hpp"
#include "othorro/words.hpp"

namespace othorro::verify {
namespace {

std::string_view without_byte_order_mark(std::string_view line) {
  return line.substr(line.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

class ReplyParser {
 public:
  explicit ReplyParser(std::string_view line) : line_(without_byte_order_mark(line)) {}

  std::optional<Reply> parse(const Question& question) {
    skip_blanks();
    std::optional<Reply> reply;
    if (take('!')) return breakdown("raised " + printable(text::trimmed(line_.substr(at_)), 200));
    if (!take('?')) reply = content(kind_of(question.check).form, question.position);
    skip_blanks();
    if (at_ < line_.size()) fail("the end of the line");
    return reply;
  }

 private:
  [[noreturn]] void fail(const std::string& expected) const {
    throw Error("expected " + expected + " at column " + std::to_string(at_ + 1));
  }

  Reply content(Form form, const Position& position) {
    switch (form) {
      case Form::children: return moves(position);
      case Form::squares: return squares(position);
      case Form::board: return {board(position)};
      case Form::board_or_nothing: return {at_ == line_.size() ? list_children({}) : board(position)};
      case Form::side: return {symbol_of("XO", "X or O")};
      case Form::cell: return {symbol_of("XO-", "X, O or -")};
      default: break;
    }
    Reply reply{{std::to_string(integer("an integer"))}};
    if (form == Form::number_and_evaluations) {
      if (!skip_blanks()) fail("a space and the number of evaluations");
      reply.evaluations = integer("the number of evaluations");
    }
    while (form == Form::number_and_fingerprints && skip_blanks() && at_ < line_.size()) {
      reply.fingerprints.insert(integer("a fingerprint"));
    }
    return reply;
  }

  /// How many characters from here on are among `symbols`.
  [[nodiscard]] std::size_t span_of(std::string_view symbols, std::size_t skipped = 0) const {
    return std::min(line_.find_first_not_of(symbols, at_ + skipped), line_.size()) - at_;
  }

  bool take(char symbol) {
    if (at_ == line_.size() || line_[at_] != symbol) return false;
    ++at_;
    return true;
  }

  bool skip_blanks() {
    const std::size_t start = at_;
    while (take(' ') || take('\t') || take('\r')) continue;
    return at_ > start;
  }

  /// 64 bits, so that OCaml's min_int is a wrong value and not nonsense.
  std::int64_t integer(const std::string& expected) {
    const std::size_t sign = std::min<std::size_t>(span_of("+-"), 1);
    const std::size_t length = span_of("0123456789", sign);
    const std::optional<std::int64_t> value = signed_number_in<std::int64_t>(line_.substr(at_, length));
    if (!value) fail(length > sign ? "an integer of 64 bits" : expected);
    at_ += length;
    return *value;
  }

  Answer symbol_of(std::string_view symbols, const std::string& expected) {
    if (span_of(symbols) == 0) fail(expected);
    return {std::string(1, line_[at_++])};
  }

  Position cells(Position board) {
    const int size = board.size();
    for (int index = 0; index < size * size; ++index) {
      const Cell cell = take('X') ? Cell::black : take('O') ? Cell::white : take('-') ? Cell::empty : Cell::wall;
      if (cell == Cell::wall) fail("X, O or - for each of " + std::to_string(size * size) + " squares");
      board.set({index / size, index % size}, cell);
    }
    return board;
  }

  /// A board of another size is a wrong answer, and not nonsense.
  Answer board(const Position& asked) {
    const std::size_t length = span_of("XO-");
    if (length == 0 || length == asked.cells().size()) return show_board(cells(asked));
    at_ += length;
    return {"a board of " + std::to_string(length) + " squares"};
  }

  /// On a torus, as it is written, unless it is absurdly far off.
  Square square(const Position& position, const std::string& form) {
    const auto coordinate = [&](const std::string& expected) {
      const std::int64_t value = integer(expected);
      const bool is_on_board = value >= 0 && value < position.size();
      if (!is_on_board && position.topology() == Topology::flat) fail("a square of the flat board, ending");
      return static_cast<int>(value % (position.size() << 16));
    };
    const int row = coordinate(form);
    if (!take(',')) fail("the comma of " + form);
    return {row, coordinate("the column of " + form)};
  }

  Reply squares(const Position& position) {
    std::vector<Square> listed;
    for (; at_ < line_.size(); skip_blanks()) listed.push_back(square(position, "ROW,COLUMN"));
    return {name_squares(position, listed), listed};
  }

  Child child(const Position& position) {
    const int size = position.size();
    const Square move = position.wrap(square(position, "ROW,COLUMN=BOARD"));
    if (!take('=')) fail("the = of ROW,COLUMN=BOARD");

    Position after = cells(passed(position));
    if (!skip_blanks() && at_ < line_.size()) fail("a space after " + std::to_string(size * size) + " squares");
    return {move, std::move(after)};
  }

  Reply moves(const Position& position) {
    std::vector<Square> listed;
    std::map<std::pair<Square, std::vector<Cell>>, Child> distinct;
    while (at_ < line_.size()) {
      const Child next = child(position);
      listed.push_back(next.move);
      distinct.try_emplace({next.move, next.position->cells()}, next);
    }
    std::vector<Child> children;
    children.reserve(distinct.size());
    for (auto& entry : distinct) children.push_back(std::move(entry.second));
    return {list_children(std::move(children)), std::move(listed)};
  }

  std::string_view line_;
  std::size_t at_ = 0;
};

std::string text_of(const MadeUp& evaluation) {
  return std::to_string(evaluation.seed) + ':' + std::to_string(evaluation.spread);
}

std::string filled_in(const std::string& word, const Question& question) {
  if (word == "BOARD") return board_string(question.position);
  if (word == "SIDE") return to_string(question.position.side());
  if (word == "PLAYER") return to_string(question.player);
  if (word == "DEPTH") return std::to_string(question.depth);
  if (word == "SIZE") return std::to_string(question.position.size());
  if (word == "CELL") return {"-XO"[static_cast<int>(question.cell)]};
  if (word == "EVAL") return text_of(question.evaluation);
  if (word == "WHITE_EVAL") return text_of(question.whites_evaluation);
  if (word == "ROW") return std::to_string(question.square.row);
  if (word == "COLUMN") return std::to_string(question.square.column);
  return word;
}

}  // namespace

std::string question_line(const Question& question) {
  std::istringstream pattern{std::string(kind_of(question.check).pattern)};
  std::string line;
  for (std::string word; pattern >> word;) line += (line.empty() ? "" : " ") + filled_in(word, question);
  return line;
}

Reply breakdown(std::string how) { return {{.text = std::move(how), .is_breakdown = true}}; }

std::optional<std::set<Check>> parse_announcement(std::string_view line) {
  std::istringstream words{std::string(without_byte_order_mark(line))};
  std::string word;
  if (!(words >> word) || word != "answers") return std::nullopt;
  std::set<Check> checks;
  while (words >> word) {
    for (const QuestionKind& kind : kinds) {
      if (kind.word() == word) checks.insert(kind.check);
    }
  }
  return checks;
}

std::optional<Reply> parse_reply(const Question& question, std::string_view line) {
  return ReplyParser(line).parse(question);
}

}  // namespace othorro::verify
