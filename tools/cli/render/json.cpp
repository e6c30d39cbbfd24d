#include "render/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "terminal/output.hpp"

namespace othorro::cli {
namespace {

/// A spreadsheet runs a cell that starts with = + - or @. One that splits at semicolons or tabs may also start a cell
/// inside ours, whatever the quotes, so each such place is defused.
std::string csv_text(std::string text) {
  for (std::size_t at = text.size(); at-- > 0;) {
    const bool may_start_a_cell = at == 0 || std::string_view(";\t\r\n").find(text[at - 1]) != std::string_view::npos;
    const std::size_t first = may_start_a_cell ? text.find_first_not_of(" \"", at) : std::string::npos;
    if (first != std::string::npos && text.find_first_of(at == 0 ? "=+-@\t\r" : "=+-@", first) == first)
      text.insert(at, "'");
  }
  if (text.find_first_of(",;\t\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char byte : text) quoted.append(byte == '"' ? 2 : 1, byte);
  return quoted + '"';
}

std::string csv_cell(const std::string& key, const Json& cell) {
  if (const auto* text = std::get_if<std::string>(&cell.value())) return csv_text(*text);
  if (const auto* number = std::get_if<double>(&cell.value())) {
    return fmt::format("{:.{}f}", *number, key.starts_with("seconds") ? 9 : 4);
  }
  return std::holds_alternative<std::nullptr_t>(cell.value()) ? "" : cell.text();
}

}  // namespace

void print_json(const Json& json) { print(json.text() + '\n'); }

void print_csv(const Json& row) {
  static bool has_header = false;
  std::vector<std::string> keys, cells;
  for (const auto& [key, cell] : std::get<Json::Object>(row.value()))
    keys.push_back(key), cells.push_back(csv_cell(key, cell));
  if (!std::exchange(has_header, true)) print(fmt::format("{}\n", fmt::join(keys, ",")));
  print(fmt::format("{}\n", fmt::join(cells, ",")));
}

}  // namespace othorro::cli
