#include "bindings/module.hpp"

#include "bindings/long_call.hpp"
#include "othorro/cores.hpp"
#include "report/verdict.hpp"

namespace othorro::python {
namespace {

PyObject* error_class = nullptr;

void translate_error(const std::exception_ptr& exception, void* /*payload*/) {
  try {
    std::rethrow_exception(exception);
  } catch (const Error& error) {
    raise_error(error);
  }
}

void bind_error(nb::module_& module) {
  const char* const doc = "Bad input, or a request past a limit. The message names the cause.";
  error_class = PyErr_NewExceptionWithDoc("othorro.Error", doc, PyExc_ValueError, nullptr);
  module.attr("Error") = nb::handle(error_class);
  nb::register_exception_translator(translate_error);
}

}  // namespace

void raise_error(const Error& error) { PyErr_SetObject(error_class, to_python(error.what()).ptr()); }

}  // namespace othorro::python

NB_MODULE(_engine, module) {  // NOLINT(performance-unnecessary-value-param): the macro declares it.
  using namespace othorro;
  using namespace othorro::python;
  nb::set_leak_warnings(false);  // A daemon thread may rightly hold a Batch to the end.
  nb::module_::import_("atexit").attr("register")(nb::cpp_function(&LongCall::stop_all));

  module.attr("version") = OTHORRO_VERSION;
  module.def("available_cores", available_cores);
  module.def("isas", [] { return isa_names({}); });
  bind_error(module);
  bind_position_type(module);
  bind_positions(module);
  bind_analysis(module);
  bind_games(module);
  bind_batch(module);
}
