// The base class of Python's Position, which holds the library's. A bound function takes and gives Position as it is.
//
// A game in Python calls moves() and play() at every turn, and each does less work than a call through nanobind costs.
// So this one class is written with Python's own C API.
#pragma once

#include <nanobind/nanobind.h>

#include "othorro/position.hpp"

namespace othorro::python {

void bind_position_type(nanobind::module_& module);

/// Null if the object is no Position.
const Position* position_in(PyObject* object);
/// A new reference to an othorro.Position, or null with Python's error set.
PyObject* new_position(Position position);

}  // namespace othorro::python

template <>
struct nanobind::detail::type_caster<othorro::Position> {
  // nanobind's macro for these members would need a default constructor.
  using Value = othorro::Position;
  static constexpr auto Name = const_name("Position");  // NOLINT(readability-identifier-naming)
  template <class T>
  using Cast = const Value&;
  template <class T>
  static constexpr bool can_cast() {
    return true;
  }

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    held = othorro::python::position_in(source.ptr());
    return held != nullptr;
  }
  static handle from_cpp(const Value& position, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    return othorro::python::new_position(position);
  }
  explicit operator const Value&() const { return *held; }

  const Value* held = nullptr;
};
