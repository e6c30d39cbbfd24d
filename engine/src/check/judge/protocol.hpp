// The lines that are exchanged with another program.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "check/questions/question.hpp"

namespace othorro::verify {

/// The pattern of the question's kind, filled in.
std::string question_line(const Question& question);

/// The kinds in a line "answers KIND...", without any that are unknown. Nothing for any other line.
std::optional<std::set<Check>> parse_announcement(std::string_view line);

struct Reply {
  /// The answer, with its moves wrapped, sorted and listed once each.
  Answer answer;
  /// The moves in the program's order, repeats included. For Check::list they are not wrapped.
  std::vector<Square> listed{};
  /// How many evaluations a search made, where the answer says.
  std::int64_t evaluations = 0;
  /// The fingerprints of the boards that a search evaluated, where the answer lists them.
  std::set<std::int64_t> fingerprints{};
};

/// Stands for an answer that did not come.
Reply breakdown(std::string how);

/// Nothing for "?", and a breakdown for "!". Nonsense is an Error that names the column and what was expected there.
std::optional<Reply> parse_reply(const Question& question, std::string_view line);

}  // namespace othorro::verify
