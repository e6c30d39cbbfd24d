#include "jobs/units/sealed_text.hpp"

#include <algorithm>

#include "othorro/error.hpp"
#include "othorro/notation.hpp"
#include "othorro/number.hpp"
#include "othorro/reader.hpp"

namespace othorro::jobs {
namespace {

std::string checksum_of(std::string_view text) {
  Checksum checksum;
  checksum.add(text);
  return checksum.text();
}

}  // namespace

void Checksum::add(std::string_view text) {
  for (const unsigned char byte : text) {
    if (byte != '\r') value_ = (value_ ^ byte) * 0x100000001b3;  // A transfer may turn LF into CRLF.
  }
}

std::string Checksum::text() const {
  std::string digits;
  for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[value_ >> shift & 15];
  return digits;
}

std::string field(std::string_view key, std::string_view value) {
  return std::string(key).append(" ").append(value).append("\n");
}

std::string field(std::string_view key, std::uint64_t value) { return field(key, std::to_string(value)); }

std::string sealed(const std::string& text) { return text + field("checksum", checksum_of(text)); }

SealedLines::SealedLines(std::string_view kind, std::uint64_t latest_format, std::string_view text) : rest_(text) {
  if (!text.starts_with(kind)) throw Error("it does not start with '" + std::string(kind) + "'");
  if (const std::uint64_t found = number(kind, 1, any_count); found > latest_format) {
    throw Error("it is in format " + std::to_string(found) + ", which needs a later release of othorro");
  }
  constexpr std::string_view key = "\nchecksum ";
  const std::size_t last = rest_.rfind(key);
  if (last == std::string_view::npos) throw Error("it is cut short: its checksum is missing");
  std::string_view stated = rest_.substr(last + key.size());
  stated = stated.substr(0, stated.find_last_not_of("\r\n") + 1);
  const std::size_t covered = text.size() - rest_.size() + last + 1;
  if (stated != checksum_of(text.substr(0, covered))) throw Error("its checksum does not match");
  rest_ = rest_.substr(0, last + 1);
}

std::string_view SealedLines::next() {
  ++line_;
  std::string_view line = rest_.substr(0, rest_.find('\n'));
  rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

std::string_view SealedLines::value(std::string_view key) {
  const std::string_view line = next();
  if (!line.starts_with(std::string(key) + ' ')) fail("'" + std::string(key) + "' and its value");
  return line.substr(key.size() + 1);
}

std::uint64_t SealedLines::number(std::string_view key, std::uint64_t low, std::uint64_t high) {
  return to_number(value(key), low, high);
}

std::uint64_t SealedLines::to_number(std::string_view text, std::uint64_t low, std::uint64_t high) const {
  if (const auto found = number_in(text, low, high)) return *found;
  fail("a number from " + std::to_string(low) + " to " + std::to_string(high));
}

void SealedLines::read_topology() {
  const std::string_view word = value("topology");
  if (word != "torus" && word != "flat") fail("'torus' or 'flat'");
  topology_ = word == "flat" ? Topology::flat : Topology::torus;
}

int SealedLines::to_score(std::string_view text, int most) const {
  if (const std::optional<int> score = number_in(text, -most, most)) return *score;
  fail("a score from " + std::to_string(-most) + " to " + std::to_string(most));
}

Position SealedLines::to_position(std::string_view text, const std::string& expected) const {
  try {
    Position position = parse_position(text, topology_).position;
    if (othorro::to_string(position) == text) return position;
  } catch (const Error&) {
    // The parser's message would give a line number within `text`, so fail() reports the file's line instead.
  }
  fail(expected);
}

void SealedLines::fail(const std::string& expected) const {
  throw Error("line " + std::to_string(line_) + ": expected " + expected);
}

}  // namespace othorro::jobs
