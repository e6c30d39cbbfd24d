#include "text/json.hpp"

#include <algorithm>

#include "text/nested_list.hpp"
#include "text/one_line.hpp"

namespace othorro::text {
namespace {

/// At the value of the member `name` of the outermost object.
std::optional<Cursor> find_member(const Line& object, std::string_view name) {
  int depth = 0;
  for (Cursor cursor(object); !cursor.at_end();) {
    if (const std::optional<std::string_view> key = cursor.take_quoted()) {
      cursor.skip();
      if (depth != 1 || *key != name || !cursor.take(":")) continue;
      cursor.skip();
      return cursor;
    }
    if (cursor.peek() == '"' || cursor.peek() == '\'') break;  // A string that never ends.
    depth += open_braces(cursor.rest().substr(0, 1));
    cursor.advance();
  }
  return std::nullopt;
}

Reading read_board(const Line& object, Topology topology) {
  std::optional<Cursor> value = find_member(object, "board");
  if (!value) Cursor(object).fail("expected a member \"board\" in this JSON object");
  if (value->peek() == '[') {
    std::optional<Reading> reading = NestedList(Syntax::python, topology).read(*value);
    if (!reading) value->expected("the end of the list");
    return *reading;
  }
  Line squares = value->rest_as_line();
  if (!value->take_quoted()) value->expected("the squares, as a string or as lists");
  squares.text.resize(squares.text.size() - value->rest().size());
  return read_one_line(squares, topology);
}

}  // namespace

bool opens_json(const Line& line) {
  const std::string_view text = trimmed(line.text);
  return text == "{" || (text.starts_with('{') && find_member(line, "board"));
}

int open_braces(std::string_view text) {
  return std::count(text.begin(), text.end(), '{') - std::count(text.begin(), text.end(), '}');
}

Reading read_json(const Line& object, Topology topology) {
  if (open_braces(object.text) > 0) Cursor(object).fail("expected a '}' to end this JSON object");
  Reading reading = read_board(object, topology);
  if (const std::optional<Cursor> value = find_member(object, "side")) {
    const std::optional<StatedSide> side = side_stated_in(Cursor(*value).take_until(",}"));
    if (!side) value->fail("expected the side to move (X, O, black or white)");
    reading.set_side(*value, *side);
  }
  return reading;
}

}  // namespace othorro::text
