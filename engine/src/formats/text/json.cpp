#include "formats/text/json.hpp"

#include "formats/text/nested_list.hpp"
#include "formats/text/one_line.hpp"

namespace othorro::text {
namespace {

/// At the value of the member `name` of the outermost object.
std::optional<Cursor> find_member(const Line& object, std::string_view name) {
  int depth = 0;
  for (Cursor cursor(object); !cursor.at_end();) {
    if (const std::optional<std::string_view> key = cursor.take_quoted()) {
      if (depth == 1 && *key == name && cursor.skip().take(":")) return cursor.skip();
      continue;
    }
    if (cursor.peek() == '"' || cursor.peek() == '\'') break;  // A string that never ends.
    depth += (cursor.peek() == '{') - (cursor.peek() == '}');
    cursor.advance();
  }
  return std::nullopt;
}

}  // namespace

bool is_at_member(Cursor cursor) { return cursor.skip().take_quoted() && cursor.skip().take(":"); }

bool opens_json(const Line& line) {
  Cursor cursor(line);
  if (!cursor.skip().take("{")) return false;
  return cursor.at_end() || find_member(line, "board") || (is_at_member(cursor) && open_brackets(line) > 0);
}

int open_brackets(const Line& line) {
  int depth = 0;
  for (Cursor cursor(line); !cursor.at_end();) {
    if (cursor.take(" %")) cursor.take_until("\n");
    if (cursor.at_end() || cursor.take_quoted() || cursor.take("\\\"") || cursor.take("\\'")) continue;
    depth += (cursor.peek() == '{' || cursor.peek() == '[') - (cursor.peek() == '}' || cursor.peek() == ']');
    cursor.advance();
  }
  return depth;
}

Reading read_json(const Line& object, Topology topology) {
  if (open_brackets(object) > 0) Cursor(object).fail("expected a '}' or a ']' to end this JSON object");
  std::optional<Cursor> board = find_member(object, "board");
  if (!board) Cursor(object).fail("expected a member \"board\" in this JSON object");
  const std::optional<std::string_view> squares = Cursor(*board).take_quoted();
  if (!squares && board->peek() != '[') board->expected("the squares, as a string or as lists");
  Reading reading = squares ? read_one_line(board->excerpt(squares->size() + 2), topology)
                            : read_nested_list(*board, false, topology);
  if (const std::optional<Cursor> value = find_member(object, "side")) {
    const std::optional<StatedSide> side = side_stated_in(Cursor(*value).take_until(",}\n"));
    if (!side) value->fail("expected the side to move (X, O, black or white)");
    reading.set_side(*value, *side);
  }
  return reading;
}

}  // namespace othorro::text
