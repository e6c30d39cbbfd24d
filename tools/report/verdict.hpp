// What verify found, as JSON. docs/verify.md lists the keys.
#pragma once

#include <string>
#include <vector>

#include "othorro/verify.hpp"
#include "report/json.hpp"

namespace othorro {
inline namespace report {

/// The instruction sets that those options check.
std::vector<std::string> isa_names(const VerifyOptions& options);

Json mismatch_json(const Mismatch& mismatch);
/// `of_program` if it was another program that was checked, and not the bitboards.
Json verdict_as_json(const VerifyReport& report, const VerifyOptions& options, bool of_program);

}  // namespace report
}  // namespace othorro
