#include "report/verdict.hpp"

#include "othorro/notation.hpp"

namespace othorro {
inline namespace report {
namespace {

Json finding_json(const Finding& finding) {
  return Json().set("text", finding.text).set("board", finding.board ? Json(board_string(*finding.board)) : nullptr);
}

}  // namespace

std::vector<std::string> isa_names(const VerifyOptions& options) {
  std::vector<std::string> names;
  for (const Isa isa : options.isas.empty() ? supported_isas() : options.isas) names.push_back(to_string(isa));
  return names;
}

Json mismatch_json(const Mismatch& mismatch) {
  Json json;
  json.set("board", board_string(mismatch.position)).set("side", mismatch.position.side());
  json.set("size", mismatch.position.size()).set("flat", mismatch.position.topology() == Topology::flat);
  json.set("check", to_string(mismatch.check)).set("depth", mismatch.depth).set("move", mismatch.move);
  json.set("expected", finding_json(mismatch.expected)).set("actual", finding_json(mismatch.actual));
  if (mismatch.question.empty()) return json.set("isa", mismatch.culprit);
  Json trail = Json::array();
  for (const auto& [question, move] : mismatch.trail) trail.append(Json().set("question", question).set("move", move));
  return json.set("question", mismatch.question).set("player", mismatch.player).set("trail", trail);
}

Json verdict_as_json(const VerifyReport& report, const VerifyOptions& options, bool of_program) {
  Json json, checks, skipped = Json::array(), explanations = Json::array(), unchecked = Json::array();
  for (const CheckCount& count : report.checks) {
    checks.set(to_string(count.check),
               Json().set("answers", count.answers).set("wrong", count.wrong).set("skipped", count.skipped));
    if (count.answers == 0) skipped.append(to_string(count.check));
  }
  for (const auto& [name, detail, left_open] : report.explanations) {
    explanations.append(Json().set("name", name).set("detail", detail).set("left_open", left_open));
  }
  for (const Exercise& exercise : report.unchecked) unchecked.append(exercise.number);
  json.set("positions", report.positions).set("mismatches", report.mismatches).set("passed", report.passed());
  if (report.first) json.set("first", mismatch_json(*report.first));
  if (report.failure) json.set("failure", *report.failure);
  if (of_program) json.set("skipped", skipped).set("unchecked", unchecked).set("explanations", explanations);
  if (of_program) json.set("remarks", report.remarks);
  if (!of_program) json.set("isas", isa_names(options));
  return json.set("sizes", report.sizes).set("seed", options.seed).set("checks", checks);
}

}  // namespace report
}  // namespace othorro
