#include "render/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "render/mismatch.hpp"
#include "report/phrases.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {
namespace {

std::string in_colour_of(Mark mark, std::string_view text) {
  constexpr std::array styles{Style::green, Style::red, Style::yellow, Style::dim};  // In the order of Mark.
  return styled(styles.at(static_cast<std::size_t>(mark)), text);
}

std::string on_one_line(std::string name) {
  std::replace_if(
      name.begin(), name.end(), [](char byte) { return byte == '\n' || byte == '\t'; }, ' ');
  return name;
}

/// A file that did not load has null for each.
Json marks_by_number(const Grade& grade) {
  Json marks;
  for (const Exercise& exercise : marked_exercises()) marks.set(std::to_string(exercise.number), nullptr);
  for (const MarkedQuestion& question : grade.questions) {
    marks.set(std::to_string(question.exercise.number), to_string(question.mark));
  }
  return marks;
}

}  // namespace

MarkTable::MarkTable(const std::vector<std::string>& files) {
  for (const std::string& file : files) width_ = std::max(width_, file.size());
}

std::string MarkTable::heading() const {
  std::string text = fmt::format("{:<{}}", "file", width_);
  for (const Exercise& exercise : marked_exercises()) text += fmt::format("{:>3}", exercise.number);
  return styled(Style::bold, text + "  passed") + '\n';
}

std::string MarkTable::row(const std::string& file, const Grade& grade) const {
  constexpr std::array signs{" ok", "  X", "  ~", "  -"};  // In the order of Mark.
  std::string text = fmt::format("{:<{}}", on_one_line(file), width_);
  if (grade.failure)
    text += in_colour_of(Mark::wrong, fmt::format("{:<{}}", "  did not load", 3 * marked_exercises().size()));
  for (const MarkedQuestion& question : grade.questions) {
    text += in_colour_of(question.mark, signs.at(static_cast<std::size_t>(question.mark)));
  }
  return text + (grade.passed() ? "  yes\n" : "  no\n");
}

Json grade_as_json(const std::string& file, const Grade& grade) {
  Json json;
  json.set("file", file).set("passed", grade.passed());
  return json.set("questions", grade.failure ? Json() : marks_by_number(grade)).set("failure", grade.failure);
}

Json grade_as_row(const std::string& file, const Grade& grade) {
  return Json()
      .set("file", file)
      .merge(marks_by_number(grade))
      .set("passed", grade.passed())
      .set("failure", grade.failure);
}

std::string grade_as_report(const std::string& file, const Grade& grade) {
  const std::string name = styled(Style::bold, on_one_line(file));
  if (grade.failure) return fmt::format("{} did not load:\n{}\n", name, *grade.failure);

  std::string text = fmt::format("{}: {}\n\n", name, grade.passed() ? "passed" : "not passed"), faults;
  for (const auto& [exercise, mark, answers, mismatch, timed_out] : grade.questions) {
    text += fmt::format("{:>3}  {:<16} {} {:>14}\n", exercise.number, exercise.function,
                        in_colour_of(mark, fmt::format("{:<8}", to_string(mark))), counted(answers, "answer"));
    if (mark != Mark::wrong || !mismatch) continue;
    faults += fmt::format("\nQuestion {}, {}. {}", exercise.number, exercise.function, draw_mismatch(*mismatch));
  }
  if (faults.empty()) return text;
  return fmt::format("{}\nWhat is expected below takes the solution's own earlier functions to be right.\n{}\n{}", text,
                     faults, list_explanations(grade.explanations));
}

}  // namespace othorro::cli
