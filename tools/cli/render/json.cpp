#include "render/json.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "othorro/notation.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {

using Value = nlohmann::ordered_json;

Json::Json() : value_(std::make_unique<Value>(Value::value_t::object)) {
  constexpr std::size_t usual_keys = 12;
  value_->get_ref<Value::object_t&>().reserve(usual_keys);  // Growing copies every key and value.
}
Json::Json(std::nullptr_t) : value_(std::make_unique<Value>()) {}
Json::Json(bool value) : value_(std::make_unique<Value>(value)) {}
Json::Json(std::int64_t value) : value_(std::make_unique<Value>(value)) {}
Json::Json(std::uint64_t value) : value_(std::make_unique<Value>(value)) {}
Json::Json(double value) : value_(std::make_unique<Value>(value)) {}
Json::Json(const std::string& text) : value_(std::make_unique<Value>(text)) {}
Json::Json(Side side) : Json(to_string(side)) {}
Json::Json(Winner winner) : Json(to_string(winner)) {}
Json::Json(Square square) : Json(to_string(square)) {}
Json::Json(Move move) : Json(to_string(move)) {}
Json::Json(const Json& other) : value_(std::make_unique<Value>(*other.value_)) {}
Json::~Json() = default;

Json& Json::operator=(const Json& other) {
  *value_ = *other.value_;
  return *this;
}

Json Json::array() {
  Json json;
  *json.value_ = Value::array();
  return json;
}

Json& Json::set(const std::string& key, Json value) {
  (*value_)[key] = std::move(*value.value_);
  return *this;
}

Json& Json::append(Json value) {
  value_->push_back(std::move(*value.value_));
  return *this;
}

std::string Json::text() const {
  constexpr bool only_ascii = true;  // print() would change a control character that was not escaped.
  return value_->dump(-1, ' ', only_ascii, Value::error_handler_t::replace);
}

void print_json(const Json& json) { print(json.text() + '\n'); }

}  // namespace othorro::cli
