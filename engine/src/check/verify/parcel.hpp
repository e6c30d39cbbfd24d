// Values as bytes, to pass to a forked process. Both ends are the same program, so a value goes as it lies in memory.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include "othorro/position.hpp"

namespace othorro::verify {

/// Things are taken out in the order that they were put in.
class Parcel {
 public:
  Parcel() = default;
  explicit Parcel(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] bool has_more() const { return at_ < bytes_.size(); }

  template <class... Values>
  void put(const Values&... values) {
    (bytes_.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
  }
  void put_text(std::string_view text) {
    put(text.size());
    bytes_ += text;
  }
  void put_position(const Position& position) {
    put(position.size(), position.topology(), position.side());
    put_text({reinterpret_cast<const char*>(position.cells().data()), position.cells().size()});
  }

  template <class Value>
  Value take() {
    Value value;
    std::memcpy(&value, take_bytes(sizeof value).data(), sizeof value);
    return value;
  }
  std::string_view take_text() { return take_bytes(take<std::size_t>()); }
  Position take_position() {
    const int size = take<int>();
    Position position(size, take<Topology>());
    position.set_side(take<Side>());
    int index = 0;
    for (const char cell : take_text()) {
      position.set({index / size, index % size}, static_cast<Cell>(cell));
      ++index;
    }
    return position;
  }

 private:
  std::string_view take_bytes(std::size_t count) {
    return std::string_view(bytes_).substr(std::exchange(at_, at_ + count), count);
  }

  std::string bytes_;
  std::size_t at_ = 0;
};

}  // namespace othorro::verify
