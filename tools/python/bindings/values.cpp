#include "bindings/values.hpp"

#include "othorro/reader.hpp"

namespace othorro::python {

Side side_named(const std::string& name) {
  if (const std::optional<Side> side = parse_side(name)) return *side;
  throw Error("a side is X or O, not '" + name.substr(0, 40) + "'");
}

nb::str to_python(std::string_view text) {
  return nb::borrow<nb::str>(nb::bytes(text.data(), text.size()).attr("decode")("utf-8", "replace"));
}

nb::object json_to_python(const Json& json) { return nb::module_::import_("json").attr("loads")(json.text()); }

}  // namespace othorro::python
