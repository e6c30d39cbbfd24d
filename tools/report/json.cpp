#include "report/json.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "othorro/notation.hpp"

namespace othorro {
inline namespace report {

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

Json& Json::append(Json value) {
  std::get<Array>(value_).push_back(std::move(value));
  return *this;
}

}  // namespace report
}  // namespace othorro
