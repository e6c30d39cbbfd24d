#include "othorro/reader.hpp"

#include <sstream>

#include "text/parser.hpp"

namespace othorro {

class PositionReader::Parser : public text::Parser {
 public:
  using text::Parser::Parser;
};

PositionReader::PositionReader(std::istream& input, Topology topology)
    : parser_(std::make_unique<Parser>(input, topology)) {}

PositionReader::~PositionReader() = default;

std::optional<ParsedPosition> PositionReader::next() {
  std::optional<text::Reading> reading = parser_->next();
  if (!reading) return std::nullopt;
  if (reading->moves) {
    text::Cursor moves(*reading->moves);
    moves.skip();
    moves.fail("expected ';' before these moves: a position is wanted here, not a game");
  }
  return std::move(reading->parsed);
}

ParsedPosition parse_position(std::string_view text, Topology topology) {
  std::istringstream input{std::string(text)};
  PositionReader reader(input, topology);
  const std::optional<ParsedPosition> first = reader.next();
  if (!first) throw Error("line 1, column 1: expected a position, but the text holds none");
  if (const std::optional<ParsedPosition> second = reader.next()) {
    throw Error("line " + std::to_string(second->line) + ", column 1: expected one position, but a second starts here");
  }
  return *first;
}

}  // namespace othorro
