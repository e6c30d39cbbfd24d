// A JSON value and its text. The program prints that text, and Python and the page parse it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "othorro/position.hpp"

namespace othorro {
inline namespace report {

/// For example: Json().set("depth", 3).set("best_move", result.best_move)
class Json {
 public:
  struct Member;
  /// An array keeps only the text of its items, which makes the million moves of a search tree cheap to hold.
  struct Array {
    std::string items;
  };
  using Object = std::vector<Member>;
  using Value = std::variant<std::nullptr_t, bool, std::int64_t, std::uint64_t, double, std::string, Array, Object>;

  /// An empty object. Its keys keep their order.
  Json();
  Json(std::nullptr_t);
  Json(bool value);
  Json(std::int64_t value);
  Json(std::uint64_t value);
  Json(int value) : Json(std::int64_t{value}) {}
  /// An infinity or a NaN becomes null.
  Json(double value);
  Json(std::string text);
  Json(const char* text);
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

  // These are defined out of line, since otherwise every caller would compile them again.
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(const Json& other);
  Json& operator=(Json&& other) noexcept;
  ~Json();

  static Json array();

  /// A key that is already there keeps its place.
  Json& set(std::string key, Json value);
  /// Sets all the keys of another object.
  Json& merge(const Json& object);
  Json& append(const Json& value);

  [[nodiscard]] const Value& value() const { return value_; }
  /// The value as one line of printable ASCII, in any locale. Bytes that are not UTF-8 become U+FFFD.
  [[nodiscard]] std::string text() const;

 private:
  void write(std::string& out) const;

  Value value_;
};

struct Json::Member {
  std::string key;
  Json value;
};

}  // namespace report
}  // namespace othorro
