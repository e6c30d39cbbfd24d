#include "formats/text/notations.hpp"

namespace othorro::text {
namespace {

/// Goes past a comment, a string or one character. Gives 1 for an opening bracket, -1 for a closing one, or else 0.
int step(Cursor& cursor) {
  if (cursor.take(" %")) cursor.take_until("\n");
  if (cursor.at_end() || cursor.take_quoted() || cursor.take("\\\"") || cursor.take("\\'")) return 0;
  const char next = cursor.peek();
  cursor.advance();
  return (next == '{' || next == '[') - (next == '}' || next == ']');
}

Members members_of(const Line& object) {
  Members members;
  for (Cursor cursor(object); is_at_member(cursor.skip("{ ,\n")); skip_value(cursor)) {
    const std::string name = lower(cursor.take_quoted().value_or(""));
    members.emplace(name, cursor.skip(" :\n"));
  }
  return members;
}

/// A value that is one word or phrase, in lower case and without its quotes.
std::string plain_value(Cursor value) { return lower(trimmed(value.take_until(",}\n"), " \"'")); }

}  // namespace

bool is_at_member(Cursor cursor) { return cursor.skip().take_quoted() && cursor.skip().take(":"); }

bool opens_json(const Line& line) {
  Cursor cursor(line);
  if (!cursor.skip().take("{")) return false;
  return cursor.at_end() || members_of(line).contains("board") || (is_at_member(cursor) && open_brackets(line) > 0);
}

int open_brackets(const Line& line) {
  int depth = 0;
  for (Cursor cursor(line); !cursor.at_end();) depth += step(cursor);
  return depth;
}

bool is_at_position_item(Cursor cursor) {
  if (cursor.skip().peek() == '{' || cursor.take("[[")) return true;
  const std::string_view item = cursor.peek() == '[' ? cursor.take_until("]") : cursor.take_quoted().value_or("");
  return has_board_inside({0, "item " + std::string(item)}) || is_fen({0, std::string(item)});
}

void skip_value(Cursor& cursor) {
  const auto is_at_end = [&] { return std::string_view(",]}").find(cursor.peek()) != std::string_view::npos; };
  for (int depth = 0; !cursor.at_end() && (depth > 0 || !is_at_end());) depth += step(cursor);
}

Reading read_json(const Line& object) {
  if (open_brackets(object) > 0) Cursor(object).fail("expected a '}' or a ']' to end this JSON object");
  const Members members = members_of(object);
  if (!members.contains("board")) Cursor(object).fail("expected a member \"board\" in this JSON object");
  Cursor board = members.at("board");
  const std::optional<std::string_view> squares = Cursor(board).take_quoted();
  if (!squares && board.peek() != '[') board.expected("the squares, as a string or as lists");
  Reading reading = squares ? read_one_line(board.excerpt(squares->size() + 2)) : read_nested_list(board, false);
  read_side_and_topology(members, reading);
  return reading;
}

void read_side_and_topology(const Members& members, Reading& reading) {
  if (const auto found = members.find("side"); found != members.end()) {
    const std::optional<StatedSide> side = side_stated_in(plain_value(found->second));
    if (!side) found->second.fail("expected the side to move (X, O, black or white)");
    reading.set_side(found->second, *side);
  }
  for (const auto& [name, value] : members) {
    if (name != "topology" && name != "flat") continue;
    reading.topology = topology_named(name == "flat" ? "flat=" + plain_value(value) : plain_value(value));
    if (!reading.topology) value.fail(name == "flat" ? "expected true or false" : "expected torus or flat");
  }
}

}  // namespace othorro::text
