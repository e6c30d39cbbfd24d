#include "verify/protocol.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "othorro/notation.hpp"
#include "verify/variant.hpp"

namespace othorro::verify {
namespace {

class ReplyParser {
 public:
  explicit ReplyParser(std::string_view line) : line_(line) {}

  std::optional<Reply> parse(const Question& question) {
    if (line_.starts_with("\xEF\xBB\xBF")) at_ = 3;  // A byte order mark.
    skip_blanks();
    std::optional<Reply> reply;
    if (!take('?')) {
      reply =
          question.check == Check::moves ? moves(question.position) : Reply{{std::to_string(integer("an integer"))}};
    }
    skip_blanks();
    if (at_ < line_.size()) fail("the end of the line");
    return reply;
  }

 private:
  [[noreturn]] void fail(const std::string& expected) const {
    throw Error("expected " + expected + " at column " + std::to_string(at_ + 1));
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
    if (line_.substr(at_, 2) != "+-") take('+');
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(line_.data() + at_, line_.data() + line_.size(), value);
    if (error != std::errc()) fail(error == std::errc::result_out_of_range ? "an integer of 64 bits" : expected);
    at_ = end - line_.data();
    return value;
  }

  Child child(const Position& position) {
    const int size = position.size();
    const auto row = static_cast<int>(integer("ROW,COLUMN=BOARD") % size);
    if (!take(',')) fail("the comma of ROW,COLUMN=BOARD");
    const auto column = static_cast<int>(integer("the column of ROW,COLUMN=BOARD") % size);
    if (!take('=')) fail("the = of ROW,COLUMN=BOARD");

    Position after = passed(position);
    for (int index = 0; index < size * size; ++index) {
      const Cell cell = take('X') ? Cell::black : take('O') ? Cell::white : take('-') ? Cell::empty : Cell::wall;
      if (cell == Cell::wall) fail("X, O or - for each of " + std::to_string(size * size) + " squares");
      after.set({index / size, index % size}, cell);
    }
    if (!skip_blanks() && at_ < line_.size()) fail("a space after " + std::to_string(size * size) + " squares");
    return {position.wrap({row, column}), std::move(after)};
  }

  Reply moves(const Position& position) {
    std::vector<Child> children;
    while (at_ < line_.size()) children.push_back(child(position));
    const int listed = static_cast<int>(children.size());
    std::sort(children.begin(), children.end(), [](const Child& a, const Child& b) {
      return a.move != b.move ? a.move < b.move : a.position->cells() < b.position->cells();
    });
    children.erase(std::unique(children.begin(), children.end()), children.end());
    return {list_children(std::move(children)), listed};
  }

  std::string_view line_;
  std::size_t at_ = 0;
};

}  // namespace

std::string question_line(const Question& question) {
  if (question.check == Check::moves) return "moves " + to_string(question.position);
  return (question.check == Check::minmax ? "minmax " : "alphabeta ") + to_string(question.position) + ' ' +
         std::to_string(question.depth);
}

std::optional<Reply> parse_reply(const Question& question, std::string_view line) {
  return ReplyParser(line).parse(question);
}

}  // namespace othorro::verify
