// The module's one function: answer(request) gives {result} or {error}.
#include <emscripten/bind.h>

#include <map>
#include <new>

#include "bindings/values.hpp"

namespace othorro::page {
namespace {

val answer(const val& request) {
  static const std::map<std::string, Json (*)(const val&)> kinds{
      {"start", answer_start}, {"replay", answer_replay}, {"read", answer_read},         {"choose", answer_choose},
      {"match", answer_match}, {"values", answer_values}, {"annotate", answer_annotate}, {"tree", answer_tree},
      {"race", answer_race},   {"perft", answer_perft}};
  try {
    return json_to_script(Json().set("result", kinds.at(text_in(request, "kind"))(request)));
  } catch (const std::bad_alloc&) {
    return json_to_script(Json().set("error", "the engine ran out of memory"));
  } catch (const std::exception& error) {
    return json_to_script(Json().set("error", error.what()));
  }
}

}  // namespace
}  // namespace othorro::page

EMSCRIPTEN_BINDINGS(othorro) { emscripten::function("answer", &othorro::page::answer); }
