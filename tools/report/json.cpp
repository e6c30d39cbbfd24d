#include "report/json.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <locale>
#include <sstream>
#include <string_view>
#include <utility>

#include "othorro/notation.hpp"
#include "othorro/number.hpp"

namespace othorro {
inline namespace report {
namespace {

/// Removes one UTF-8 character from the front of `text`, or else the bytes that begin one and go wrong.
char32_t take_code_point(std::string_view& text) {
  constexpr char32_t replacement = 0xFFFD;
  const auto next_byte = [&]() -> char32_t { return static_cast<unsigned char>(text.front()); };
  const char32_t lead = next_byte();
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return replacement;

  // The limits of the second byte rule out overlong forms, surrogates, and all that is above U+10FFFF.
  char32_t least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  char32_t most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  int bytes_left = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
  char32_t code = lead & (0x3F >> bytes_left);
  for (; bytes_left > 0; --bytes_left, least = 0x80, most = 0xBF) {
    if (text.empty() || next_byte() < least || next_byte() > most) return replacement;
    code = code << 6 | (next_byte() & 0x3F);
    text.remove_prefix(1);
  }
  return code;
}

void write_string(std::string& out, std::string_view text) {
  constexpr std::string_view special = "\"\\\b\f\n\r\t", escape_letters = "\"\\bfnrt";
  const auto write_utf16_unit = [&](char32_t unit) {
    out += "\\u";
    for (int shift = 12; shift >= 0; shift -= 4) out += "0123456789abcdef"[unit >> shift & 15];
  };
  out += '"';
  while (!text.empty()) {
    const std::size_t escape = special.find(text.front());
    const char32_t code = take_code_point(text);
    if (escape != std::string_view::npos) {
      out += {'\\', escape_letters[escape]};
    } else if (code >= ' ' && code <= '~') {
      out += static_cast<char>(code);
    } else if (code < 0x10000) {
      write_utf16_unit(code);
    } else {
      write_utf16_unit(0xD800 + ((code - 0x10000) >> 10));
      write_utf16_unit(0xDC00 + (code & 0x3FF));
    }
  }
  out += '"';
}

/// Enough digits to read back as the same double. It uses a stream because macOS has no std::to_chars for a double.
std::string double_text(double value) {
  using Limits = std::numeric_limits<double>;
  std::ostringstream stream;
  stream.imbue(std::locale::classic());
  for (int digits = Limits::digits10; digits <= Limits::max_digits10; ++digits) {
    stream.str("");
    stream.precision(digits);
    stream << value;
    if (number_in(stream.str(), value, value)) break;
  }
  const bool looks_whole = stream.str().find_first_of(".e") == std::string::npos;
  return stream.str() + (looks_whole ? ".0" : "");  // Python would otherwise read an int.
}

}  // namespace

Json::Json() : value_(Object()) {}
Json::Json(std::nullptr_t) : value_(nullptr) {}
Json::Json(bool value) : value_(value) {}
Json::Json(std::int64_t value) : value_(value) {}
Json::Json(std::uint64_t value) : value_(value) {}
Json::Json(double value) : value_(std::isfinite(value) ? Value(value) : Value(nullptr)) {}
Json::Json(std::string text) : value_(std::move(text)) {}
Json::Json(const char* text) : Json(std::string(text)) {}
Json::Json(Side side) : Json(to_string(side)) {}
Json::Json(Winner winner) : Json(to_string(winner)) {}
Json::Json(Square square) : Json(to_string(square)) {}
Json::Json(Move move) : Json(to_string(move)) {}

Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json Json::array() {
  Json json;
  json.value_ = Array();
  return json;
}

Json& Json::set(std::string key, Json value) {
  auto& members = std::get<Object>(value_);
  const auto found = std::find_if(members.begin(), members.end(), [&](const Member& old) { return old.key == key; });
  if (found == members.end()) {
    members.push_back({std::move(key), std::move(value)});
  } else {
    found->value = std::move(value);
  }
  return *this;
}

Json& Json::merge(const Json& object) {
  for (const auto& [key, value] : std::get<Object>(object.value_)) set(key, value);
  return *this;
}

Json& Json::append(const Json& value) {
  std::string& items = std::get<Array>(value_).items;
  if (!items.empty()) items += ',';
  value.write(items);
  return *this;
}

std::string Json::text() const {
  std::string out;
  write(out);
  return out;
}

void Json::write(std::string& out) const {
  if (std::holds_alternative<std::nullptr_t>(value_)) out += "null";
  if (const auto* flag = std::get_if<bool>(&value_)) out += *flag ? "true" : "false";
  if (const auto* whole = std::get_if<std::int64_t>(&value_)) out += std::to_string(*whole);
  if (const auto* count = std::get_if<std::uint64_t>(&value_)) out += std::to_string(*count);
  if (const auto* real = std::get_if<double>(&value_)) out += double_text(*real);
  if (const auto* string = std::get_if<std::string>(&value_)) write_string(out, *string);
  if (const auto* list = std::get_if<Array>(&value_)) out.append("[").append(list->items).append("]");
  if (const auto* members = std::get_if<Object>(&value_)) {
    out += '{';
    for (const Member& member : *members) {
      if (&member != &members->front()) out += ',';
      write_string(out, member.key);
      member.value.write(out += ':');
    }
    out += '}';
  }
}

}  // namespace report
}  // namespace othorro
