// grade_solution: one marking, and a second with right helpers in place of the solution's wrong or missing ones.
//
// What `coups` should give if `plateau_case` is wrong depends on how it calls it, so that cannot be worked out from
// answers. But those helpers are a line each, and the adapters can put their own in place.
#include "othorro/grade.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "check/judge/marking.hpp"
#include "check/judge/questions.hpp"

namespace othorro {

std::string to_string(Mark mark) {
  constexpr std::array names{"right", "wrong", "follows", "missing"};
  return names.at(static_cast<std::size_t>(mark));
}

bool Grade::passed() const {
  const auto is_right = [](const MarkedQuestion& question) { return question.mark == Mark::right; };
  return !failure && std::all_of(questions.begin(), questions.end(), is_right);
}

std::vector<Exercise> marked_exercises() { return verify::unchecked_exercises({}); }

Grade grade_solution(const std::string& command, const VerifyOptions& options) {
  const std::map<int, std::string> helpers{{3, " opposant"}, {4, " plateau_case plateau_place"}, {6, " plateau_copie"}};
  const verify::Samples samples = verify::program_samples(options);
  Grade grade = verify::Marking(command, options).run(samples);

  std::string to_mend;
  std::vector<std::size_t> in_doubt;
  for (std::size_t at = 0; at < grade.questions.size(); ++at) {
    const auto helper = helpers.find(grade.questions[at].exercise.number);
    if (grade.questions[at].mark == Mark::right) continue;
    if (helper != helpers.end()) to_mend += helper->second;
    if (helper == helpers.end()) in_doubt.push_back(at);
  }
  if (to_mend.empty() || in_doubt.empty()) return grade;

  const Grade mended = verify::Marking(command + to_mend, options).run(samples);
  for (const std::size_t at : mended.failure ? std::vector<std::size_t>() : in_doubt) {
    const MarkedQuestion& again = mended.questions[at];
    if (again.mark == Mark::wrong) grade.questions[at] = again;
    if (again.mark == Mark::right || again.mark == Mark::follows) grade.questions[at].mark = Mark::follows;
  }
  return grade;
}

}  // namespace othorro
