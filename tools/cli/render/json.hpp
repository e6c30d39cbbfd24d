// JSON values for --json. It hides nlohmann-json, which is slow to compile.
#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "othorro/position.hpp"

namespace othorro::cli {

/// print_json(Json().set("depth", 3).set("best_move", result.best_move))
class Json {
 public:
  /// An empty object. Its keys keep their order.
  Json();
  Json(std::nullptr_t);
  Json(bool value);
  Json(std::int64_t value);
  Json(std::uint64_t value);
  Json(int value) : Json(std::int64_t{value}) {}
  /// Null unless it is finite.
  Json(double value);
  Json(const std::string& text);
  Json(const char* text) : Json(std::string(text)) {}
  Json(Side side);
  Json(Winner winner);
  Json(Square square);
  Json(Move move);
  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json(nullptr)) {}
  template <class T>
  Json(const std::vector<T>& values) : Json(array()) {
    for (const T& value : values) append(value);
  }
  Json(const Json& other);
  Json& operator=(const Json& other);
  ~Json();

  static Json array();

  Json& set(const std::string& key, Json value);
  Json& append(Json value);

  /// On one line.
  [[nodiscard]] std::string text() const;

 private:
  std::unique_ptr<nlohmann::ordered_json> value_;
};

/// One line of standard output.
void print_json(const Json& json);

}  // namespace othorro::cli
