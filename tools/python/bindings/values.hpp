// How values pass between Python and the library. The package's Python code has checked their types.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <initializer_list>
#include <span>
#include <string_view>

#include "bindings/position_type.hpp"
#include "othorro/error.hpp"
#include "othorro/words.hpp"
#include "report/json.hpp"

namespace othorro::python {

namespace nb = nanobind;

/// A Python function, or None.
using Function = std::optional<nb::object>;

Side side_named(const std::string& name);
constexpr Topology topology_if(bool flat) { return flat ? Topology::flat : Topology::torus; }

/// Both replace any bytes that are not UTF-8.
nb::str to_python(std::string_view text);
nb::object json_to_python(const Json& json);

template <class Item>
using Array = nb::ndarray<Item, nb::c_contig, nb::device::cpu>;

template <class Item>
std::span<Item> items_of(const Array<Item>& array) {
  return {array.data(), array.size()};
}

/// The choice that to_string() gives that name, in any letter case.
template <class Choice>
Choice named(const std::string& argument, const std::string& name, std::initializer_list<Choice> choices) {
  std::string names;
  for (const Choice choice : choices) {
    if (to_string(choice) == text::lower(name)) return choice;
    names += (names.empty() ? "" : ", ") + to_string(choice);
  }
  throw Error(argument + " must be one of " + names + ", not '" + name.substr(0, 40) + "'");
}

}  // namespace othorro::python
