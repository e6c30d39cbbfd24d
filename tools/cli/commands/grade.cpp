// othorro grade: marks a class's solutions of the specification.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <filesystem>
#include <future>
#include <list>
#include <set>

#include "commands/commands.hpp"
#include "flags/sample_flags.hpp"
#include "render/mismatch.hpp"
#include "sandbox/sandbox.hpp"

namespace othorro::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view marks_key =
    "\nok: right.  X: wrong.  ~: wrong only because a function that it calls is.  -: missing.";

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

/// The table of marks has a row for each file and a column for each question. The names of the files take `width`.
std::string marks_heading(std::size_t width) {
  std::string text = fmt::format("{:<{}}", "file", width);
  for (const Exercise& exercise : marked_exercises()) text += fmt::format("{:>3}", exercise.number);
  return styled(Style::bold, text + "  passed") + '\n';
}

std::string marks_row(const std::string& file, const Grade& grade, std::size_t width) {
  constexpr std::array signs{" ok", "  X", "  ~", "  -"};  // In the order of Mark.
  std::string text = fmt::format("{:<{}}", on_one_line(file), width);
  if (grade.failure)
    text += in_colour_of(Mark::wrong, fmt::format("{:<{}}", "  did not load", 3 * marked_exercises().size()));
  for (const MarkedQuestion& question : grade.questions) {
    text += in_colour_of(question.mark, signs.at(static_cast<std::size_t>(question.mark)));
  }
  return fmt::format("{}  {}{}\n", text, grade.passed() ? "yes" : "no", grade.remarks.empty() ? "" : ", with a remark");
}

Json grade_as_json(const std::string& file, const Grade& grade) {
  Json json;
  json.set("file", file).set("passed", grade.passed());
  return json.set("questions", grade.failure ? Json() : marks_by_number(grade))
      .set("failure", grade.failure)
      .set("remarks", grade.remarks);
}

Json grade_as_row(const std::string& file, const Grade& grade) {
  return Json()
      .set("file", file)
      .merge(marks_by_number(grade))
      .set("passed", grade.passed())
      .set("failure", grade.failure)
      .set("remarks", fmt::format("{}", fmt::join(grade.remarks, ". ")));
}

/// Each mark, then a wrong answer of each function that has a fault of its own; or why the file did not load.
std::string grade_as_report(const std::string& file, const Grade& grade) {
  const std::string name = styled(Style::bold, on_one_line(file));
  if (grade.failure) return fmt::format("{} did not load:\n{}\n{}", name, *grade.failure, list_remarks(grade.remarks));

  std::string text = fmt::format("{}: {}\n\n", name, grade.passed() ? "passed" : "not passed"), faults;
  for (const auto& [exercise, mark, answers, mismatch, timed_out] : grade.questions) {
    text += fmt::format("{:>3}  {:<16} {} {:>14}\n", exercise.number, exercise.function,
                        in_colour_of(mark, fmt::format("{:<8}", to_string(mark))), counted(answers, "answer"));
    if (mark != Mark::wrong || !mismatch) continue;
    faults += fmt::format("\nQuestion {}, {}. {}", exercise.number, exercise.function, draw_mismatch(*mismatch));
  }
  if (!grade.remarks.empty()) text += '\n' + list_remarks(grade.remarks);
  if (faults.empty()) return text;
  return fmt::format("{}\nWhat is expected below takes the solution's own earlier functions to be right.\n{}\n{}", text,
                     faults, list_explanations(grade.explanations));
}

class GradeCommand : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {"grade",
            "Mark solutions of the specification, each in a sandbox",
            {"othorro grade class/*.ml class/*.py", "othorro grade class/*.ml --csv --reports reports > marks.csv"}};
  }

  void declare(Flags& flags) override {
    flags
        .add("FILE...", "Solutions in OCaml (.ml) or Python (.py)",
             [this](const std::string& file) { files_.push_back(file); })
        .required = true;
    flags.text("--reports DIR", reports_, "Save each file's full report there");
    flags.toggle("--unconfined", unconfined_, "Run the solutions with your own rights, where no sandbox can be made");
    samples_.declare(flags, "2-12", "as for verify");
    flags.seconds("--time-limit SECONDS", total_time_,
                  fmt::format("The time that a solution has for all its answers (default: {:g})", total_time_.count()));
    declare_threads(flags, threads_);
    declare_json(flags, json_);
    flags.toggle("--csv", csv_, "Print a table for a spreadsheet");
  }

  Exit run() override {
    if (json_ && csv_) throw Error("give --json or --csv, not both");
    VerifyOptions options = samples_.options();
    options.stop = [this] { return given_up_ || interrupted(); };
    clear_up_on_termination();
    const std::vector<fs::path> solutions(files_.begin(), files_.end());
    std::vector<fs::path> hidden = solutions;
    if (reports_) hidden.push_back(*reports_);
    const Sandbox sandbox(solutions, hidden, !unconfined_);
    if (reports_) fs::create_directories(*reports_);

    Progress progress("grading");
    std::vector<std::packaged_task<Grade()>> tasks;
    std::vector<std::future<Grade>> grades;
    for (const std::string& file : files_) {
      grades.push_back(tasks.emplace_back([&] { return grade(sandbox, file, options); }).get_future());
    }
    std::atomic<std::size_t> taken = 0;
    const auto work = [&] {
      for (std::size_t at = taken++; at < tasks.size(); at = taken++) tasks[at]();
    };
    std::list<Thread> workers;
    const auto clear_up = [&] {
      given_up_ = true;
      workers.clear();
      kill_orphans();
    };
    try {
      while (workers.size() < std::min<std::size_t>(threads_, files_.size())) workers.emplace_back(work);
      const Exit status = report_in_order(grades, progress);
      clear_up();
      return status;
    } catch (...) {
      clear_up();
      throw;
    }
  }

 private:
  [[nodiscard]] Grade grade(const Sandbox& sandbox, const std::string& file, const VerifyOptions& options) const {
    if (options.stop()) throw Interrupted();
    try {
      return sandbox.grade(file, options, total_time_);
    } catch (const std::runtime_error& error) {
      return {.failure = error.what()};
    }
  }

  /// The table cannot tell a slow function from a wrong one.
  static void note_timeouts(const std::string& file, const Grade& grade) {
    for (const MarkedQuestion& question : grade.questions) {
      if (!question.timed_out || question.mark != Mark::wrong) continue;
      note(
          fmt::format("{}: {} ran out of time; if it is only slow, raise --timeout", file, question.exercise.function));
    }
  }

  Exit report_in_order(std::vector<std::future<Grade>>& grades, Progress& progress) {
    std::size_t width = std::string_view("file").size();
    for (const std::string& file : files_) width = std::max(width, file.size());
    if (!json_ && !csv_) print(marks_heading(width));
    std::string footnotes;
    std::size_t passed = 0;
    for (std::size_t at = 0; at < files_.size(); ++at) {
      const std::string& file = files_[at];
      const Grade grade = grades[at].get();
      if (json_) print_json(grade_as_json(file, grade));
      if (csv_) print_csv(grade_as_row(file, grade));
      if (!json_ && !csv_) print(marks_row(file, grade, width));
      if (reports_) write_file(report_path(file), unstyled(grade_as_report(file, grade)));
      if (grade.failure) footnotes += '\n' + grade_as_report(file, grade);
      if (!grade.failure && !grade.remarks.empty())
        footnotes += fmt::format("\n{}\n{}", styled(Style::bold, on_one_line(file)), list_remarks(grade.remarks));
      note_timeouts(file, grade);
      passed += grade.passed() ? 1 : 0;
      progress.show_share(static_cast<double>(at + 1) / static_cast<double>(files_.size()));
    }
    if (!json_ && !csv_) print(fmt::format("{}\n{} of {} passed.\n{}", marks_key, passed, files_.size(), footnotes));
    return passed == files_.size() ? Exit::done : Exit::difference;
  }

  /// NAME.txt, or if solutions share a name, FOLDER-NAME.txt.
  std::string report_path(const fs::path& file) {
    const auto is_namesake = [&](const fs::path& other) { return other.filename() == file.filename(); };
    std::string name = file.filename().string();
    if (std::count_if(files_.begin(), files_.end(), is_namesake) > 1) {
      name = fs::absolute(file).lexically_normal().parent_path().filename().string() + '-' + name;
    }
    const int earlier = static_cast<int>(report_names_.count(name));
    report_names_.insert(name);
    return (*reports_ / (earlier == 0 ? name + ".txt" : fmt::format("{}.{}.txt", name, earlier + 1))).string();
  }

  std::vector<std::string> files_;
  std::optional<fs::path> reports_;
  std::multiset<std::string> report_names_;
  SampleFlags samples_;
  int threads_ = 1;
  std::atomic<bool> given_up_ = false;
  Seconds total_time_ = default_grading_time;
  bool unconfined_ = false;
  bool csv_ = false;
};

}  // namespace

std::unique_ptr<Command> make_grade() { return std::make_unique<GradeCommand>(); }

}  // namespace othorro::cli
