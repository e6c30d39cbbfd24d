// Reads a proof's lines.
#include <cmath>
#include <iterator>
#include <sstream>

#include "base/runtime/pacer.hpp"
#include "jobs/checker/steps.hpp"
#include "othorro/line_reader.hpp"
#include "othorro/number.hpp"

namespace othorro::proof {
namespace {

using Fields = std::vector<std::string>;

/// The words of the next line that has any; none at the end.
Fields next_fields(LineReader& reader) {
  while (const std::optional<std::string> line = reader.next()) {
    std::istringstream words(*line);
    Fields fields(std::istream_iterator<std::string>(words), {});
    if (!fields.empty()) return fields;
  }
  return {};
}

bool is_comment(const Fields& fields) { return !fields.empty() && fields[0].starts_with('%'); }

Fields next_header_line(LineReader& reader) {
  Fields fields = next_fields(reader);
  while (is_comment(fields)) fields = next_fields(reader);
  return fields;
}

void read_version(LineReader& reader) {
  const Fields fields = next_header_line(reader);
  const auto version =
      fields.size() == 2 && fields[0] == "othorro-proof" ? number_in(fields[1], 1, 1000) : std::nullopt;
  if (!version) throw Error("it is not a proof: it does not start with 'othorro-proof 1'");
  if (*version > 1) throw Error("it is in format " + fields[1] + ", which needs a later release of othorro");
}

Topology read_topology(LineReader& reader) {
  const Fields fields = next_header_line(reader);
  if (fields == Fields{"topology", "torus"}) return Topology::torus;
  if (fields == Fields{"topology", "flat"}) return Topology::flat;
  throw Error("expected 'topology torus' or 'topology flat'");
}

Position to_position(const std::string& board, const std::string& side, Topology topology) {
  constexpr std::string_view symbols = "-XO+";  // In the order of Cell.
  const int size = static_cast<int>(std::lround(std::sqrt(board.size())));
  if (size * size != std::ssize(board))
    throw Error("its board has " + std::to_string(board.size()) + " squares, so it is not square");
  if (board.find_first_not_of(symbols) != std::string::npos)
    throw Error("its board has a square that is none of X O - +");
  if (side != "X" && side != "O") throw Error("its side is neither X nor O");

  Position position(size, topology);
  for (int at = 0; at < size * size; ++at) position.set({at / size, at % size}, Cell(symbols.find(board[at])));
  position.set_side(side == "X" ? Side::black : Side::white);
  return position;
}

int to_bound(std::string_view text) {
  const std::optional<int> bound = signed_number_in(text, -1'000'000, 1'000'000);
  if (!bound) throw Error("one of its bounds is not a score");
  return *bound;
}

Line to_line(std::uint64_t number, const Fields& fields, Topology topology) {
  if (fields.size() != 5 || (fields[4] != "step" && fields[4] != "leaf")) {
    throw Error("expected a board, a side, two bounds, and 'step' or 'leaf'");
  }
  return {number,
          to_position(fields[0], fields[1], topology),
          {to_bound(fields[2]), to_bound(fields[3])},
          fields[4] == "leaf"};
}

/// The number in "% end: 12 claims".
std::optional<std::uint64_t> stated_count(const Fields& fields) {
  const bool is_end = fields.size() == 4 && fields[1] == "end:" && (fields[3] == "claims" || fields[3] == "claim");
  return is_end ? number_in<std::uint64_t>(fields[2]) : std::nullopt;
}

void read_claims(LineReader& reader, const StopCheck& stop, Text& text) {
  const Topology topology = read_topology(reader);
  bool has_end = false;
  for (Fields fields; !(fields = next_fields(reader)).empty();) {
    throw_if_stopped(stop);
    if (!is_comment(fields)) {
      text.lines.push_back(to_line(reader.line(), fields, topology));
      has_end = false;
    } else if (const std::optional<std::uint64_t> count = stated_count(fields)) {
      has_end = true;
      text.miscount.reset();
      if (*count == text.lines.size()) continue;
      text.miscount = {reader.line(),
                       "it counts " + fields[2] + " claims, but the proof has " + std::to_string(text.lines.size())};
    }
  }
  if (!has_end) throw Error("the proof is cut off here: its last line, '% end: N claims', is missing");
  if (text.lines.empty()) throw Error("the proof has no claim");
}

}  // namespace

Text read(std::istream& input, const StopCheck& stop) {
  LineReader reader(input);
  read_version(reader);
  Text text;
  try {
    read_claims(reader, stop, text);
  } catch (const Error& error) {
    text.fault = {reader.line(), error.what()};
    const bool is_last = input.peek() == std::istream::traits_type::eof();
    if (is_last && !text.fault->reason.starts_with("the proof"))
      text.fault->reason += "; the proof may be cut off here";
  }
  return text;
}

}  // namespace othorro::proof
