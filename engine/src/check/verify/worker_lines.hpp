// The lines that verify_in_workers exchanges with a worker. Both ends are the same program, so the format is private.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "check/questions/question.hpp"

namespace othorro::verify {

std::string request_line(Isa isa, const std::vector<Question>& questions);
/// Reads what answer_as_worker gave for a request of `count` questions.
Answers parse_answers(std::string_view line, std::size_t count);

}  // namespace othorro::verify
