// The parts of the module othorro._engine. othorro/_engine.pyi lists what they define.
#pragma once

#include "bindings/values.hpp"

namespace othorro::python {

/// Sets Python's error to an othorro.Error.
void raise_error(const Error& error);

void bind_positions(nb::module_& module);
void bind_analysis(nb::module_& module);
void bind_games(nb::module_& module);
void bind_batch(nb::module_& module);

}  // namespace othorro::python
