// The marks of solutions: as a table, as JSON, for a spreadsheet, and as a report for the student.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "othorro/grade.hpp"
#include "render/json.hpp"

namespace othorro::cli {

/// A row for each file, and a column for each question.
class MarkTable {
 public:
  static constexpr std::string_view key =
      "\nok: right.  X: wrong.  ~: wrong only because a function that it calls is.  -: missing.";

  explicit MarkTable(const std::vector<std::string>& files);

  [[nodiscard]] std::string heading() const;
  [[nodiscard]] std::string row(const std::string& file, const Grade& grade) const;

 private:
  std::size_t width_ = 4;
};

Json grade_as_json(const std::string& file, const Grade& grade);
Json grade_as_row(const std::string& file, const Grade& grade);
/// Each mark, then a wrong answer of each function that has a fault of its own; or why the file did not load.
std::string grade_as_report(const std::string& file, const Grade& grade);

}  // namespace othorro::cli
