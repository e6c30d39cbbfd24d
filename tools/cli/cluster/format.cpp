#include "format.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "othorro/limits.hpp"
#include "othorro/notation.hpp"
#include "othorro/reader.hpp"

namespace othorro::cli {
namespace {

constexpr std::uint64_t version = 1;
constexpr std::uint64_t any_count = std::numeric_limits<std::uint64_t>::max();

std::string field(std::string_view key, std::string_view value) {
  return std::string(key).append(" ").append(value).append("\n");
}

std::string field(std::string_view key, std::uint64_t value) { return field(key, std::to_string(value)); }

std::string header(std::string_view kind, const Part& part) {
  return field(kind, version) + field("job", part.job.id) + field("depth", part.job.depth) + field("at", part.job.at) +
         field("units", part.job.units) + field("unit", part.number);
}

std::string checksum_of(std::string_view text) {
  Checksum checksum;
  checksum.add(text);
  return checksum.text();
}

std::string sealed(const std::string& text) { return text + field("checksum", checksum_of(text)); }

/// The lines of a file whose version and checksum are good, between those two.
class Lines {
 public:
  Lines(std::string_view kind, std::string_view text) : rest_(text) {
    if (!text.starts_with(kind)) throw Error("it does not start with '" + std::string(kind) + "'");
    if (const std::uint64_t found = number(kind, 1, any_count); found != version) {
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

  [[nodiscard]] bool at_end() const { return rest_.empty(); }

  std::string_view next() {
    ++line_;
    std::string_view line = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    return line;
  }

  std::string_view value(std::string_view key) {
    const std::string_view line = next();
    if (!line.starts_with(std::string(key) + ' ')) fail("'" + std::string(key) + "' and its value");
    return line.substr(key.size() + 1);
  }

  std::uint64_t number(std::string_view key, std::uint64_t low, std::uint64_t high) {
    return to_number(value(key), low, high);
  }

  [[nodiscard]] std::uint64_t to_number(std::string_view text, std::uint64_t low, std::uint64_t high) const {
    std::uint64_t result = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), result);
    if (error != std::errc{} || end != text.data() + text.size() || result < low || result > high) {
      fail("a number from " + std::to_string(low) + " to " + std::to_string(high));
    }
    return result;
  }

  [[noreturn]] void fail(const std::string& expected) const {
    throw Error("line " + std::to_string(line_) + ": expected " + expected);
  }

 private:
  std::string_view rest_;
  std::size_t line_ = 0;
};

Part read_part(Lines& lines) {
  Part part;
  part.job.id = lines.value("job");
  part.job.depth = static_cast<int>(lines.number("depth", 0, max_depth));
  part.job.at = static_cast<int>(lines.number("at", 0, part.job.depth));
  part.job.units = static_cast<int>(lines.number("units", 1, max_units));
  part.number = static_cast<int>(lines.number("unit", 1, part.job.units));
  return part;
}

WeightedPosition read_position(Lines& lines, Topology topology) {
  const std::string_view line = lines.next();
  const std::string_view text = line.substr(0, line.rfind(' '));
  const std::uint64_t multiplicity = lines.to_number(line.substr(std::min(text.size() + 1, line.size())), 1, any_count);
  try {
    Position position = parse_position(text, topology).position;
    if (to_string(position) == text) return {std::move(position), multiplicity};
  } catch (const Error&) {
    // Its line number is that of `text`, not of the file.
  }
  lines.fail("a board, a side and a multiplicity");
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

std::string position_line(const WeightedPosition& entry) {
  return field(to_string(entry.position), entry.multiplicity);
}

std::string format_unit(const Part& part, Topology topology, std::string_view position_lines) {
  std::string text = header("othorro-unit", part) + field("topology", topology == Topology::flat ? "flat" : "torus");
  return sealed(text.append(position_lines));
}

std::string format_result(const Result& result) {
  return sealed(header("othorro-result", result.part) + field("nodes", result.leaves));
}

Part parse_unit_part(std::string_view text) {
  Lines lines("othorro-unit", text);
  return read_part(lines);
}

Unit parse_unit(std::string_view text) {
  Lines lines("othorro-unit", text);
  Unit unit{read_part(lines), {}};
  const std::string_view topology = lines.value("topology");
  if (topology != "torus" && topology != "flat") lines.fail("'torus' or 'flat'");
  while (!lines.at_end()) {
    unit.positions.push_back(read_position(lines, topology == "flat" ? Topology::flat : Topology::torus));
  }
  return unit;
}

Result parse_result(std::string_view text) {
  Lines lines("othorro-result", text);
  Result result{read_part(lines)};
  result.leaves = lines.number("nodes", 0, any_count);
  if (!lines.at_end()) lines.fail("the checksum after this line");
  return result;
}

}  // namespace othorro::cli
