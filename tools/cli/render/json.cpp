#include "render/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <type_traits>
#include <utility>

#include "terminal/output.hpp"

namespace othorro::cli {
namespace {

using Document = nlohmann::ordered_json;

Document document_of(const Json& json) {
  const auto convert = []<class Kind>(const Kind& value) {
    if constexpr (std::is_same_v<Kind, Json::Object>) {
      Document::object_t members;
      members.reserve(value.size());
      for (const Json::Member& member : value) members.emplace_back(member.key, document_of(member.value));
      return Document(std::move(members));
    } else if constexpr (std::is_same_v<Kind, Json::Array>) {
      Document items = Document::array();
      for (const Json& item : value) items.push_back(document_of(item));
      return items;
    } else {
      return Document(value);
    }
  };
  return std::visit(convert, json.value());
}

std::string csv_text(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\t\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char byte : text) quoted.append(byte == '"' ? 2 : 1, byte);
  return quoted + '"';
}

std::string csv_cell(const std::string& key, const Json& cell) {
  if (const auto* text = std::get_if<std::string>(&cell.value())) return csv_text(*text);
  if (const auto* number = std::get_if<double>(&cell.value())) {
    return fmt::format("{:.{}f}", *number, key == "seconds" ? 9 : 4);
  }
  return std::holds_alternative<std::nullptr_t>(cell.value()) ? "" : document_of(cell).dump();
}

}  // namespace

std::string json_line(const Json& json) {
  constexpr bool only_ascii = true;  // print() would change a control character that was not escaped.
  return document_of(json).dump(-1, ' ', only_ascii, Document::error_handler_t::replace) + '\n';
}

void print_json(const Json& json) { print(json_line(json)); }

void print_csv(const Json& row) {
  static bool has_header = false;
  std::vector<std::string> keys, cells;
  for (const auto& [key, cell] : std::get<Json::Object>(row.value()))
    keys.push_back(key), cells.push_back(csv_cell(key, cell));
  if (!std::exchange(has_header, true)) print(fmt::format("{}\n", fmt::join(keys, ",")));
  print(fmt::format("{}\n", fmt::join(cells, ",")));
}

}  // namespace othorro::cli
