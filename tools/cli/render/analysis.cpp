#include "render/analysis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "othorro/notation.hpp"
#include "render/drawing.hpp"
#include "terminal/figures.hpp"

namespace othorro::cli {
namespace {

bool is_reference(const Engine& engine) { return engine.options().backend == Backend::reference; }
int threads_used(const Engine& engine) { return is_reference(engine) ? 1 : engine.options().threads; }
std::uint64_t table_mib(const Engine& engine) {
  return is_reference(engine) ? 0 : engine.options().hash_mib.value_or(0);
}

}  // namespace

std::string describe_kernel(const Engine& engine) {
  return is_reference(engine) ? "reference backend" : to_string(engine.isa()) + " kernel";
}

std::string describe_table(const Engine& engine) {
  return table_mib(engine) == 0 ? "no table" : fmt::format("with a table of up to {} MiB", table_mib(engine));
}

std::string describe_counting(const Engine& engine, std::optional<int> threads) {
  return fmt::format("{}, {}, {}", describe_kernel(engine), counted(threads.value_or(threads_used(engine)), "thread"),
                     describe_table(engine));
}

std::string describe_smaller_board(int size) { return fmt::format("partly on smaller tori, from {0}x{0}", size); }

std::string describe_bounds(int lower, int upper) {
  if (lower == upper) return fmt::format("the score is {:+}", lower);
  return fmt::format("the score is from {:+} to {:+}", lower, upper);
}

Json& add_counting(Json& json, const Engine& engine, int threads) {
  json.set("isa", is_reference(engine) ? Json(nullptr) : Json(to_string(engine.isa())));
  json.set("threads", threads).set("backend", to_string(engine.options().backend));
  return json.set("table", table_mib(engine) > 0).set("hash_mib", table_mib(engine));
}

std::string format_ratio(double ratio) {
  return fmt::format("{:.{}f}x", ratio, ratio < 0.995 ? 2 : ratio < 9.95 ? 1 : 0);
}

std::string move_name(const std::optional<Move>& move) { return move ? to_string(*move) : "none"; }

std::string draw_values(const Position& position, const std::vector<MoveValue>& values) {
  if (values.empty()) return "";
  std::vector<MoveValue> ranked = values;
  std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.value > b.value; });

  Marks marks;
  std::string list;
  for (const MoveValue& entry : ranked) {
    list += fmt::format("{}{} {:+}", list.empty() ? "" : ", ", to_string(entry.move), entry.value);
    if (entry.move.is_pass()) continue;
    marks.labels[entry.move.square()] = fmt::format("{:+}", entry.value);
    if (entry.value == ranked.front().value) marks.highlights.push_back(entry.move.square());
  }
  return fmt::format("\n{}\n{}\n", draw_board(position, marks), list);
}

}  // namespace othorro::cli
