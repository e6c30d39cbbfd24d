// Writes results for other programs: as JSON, or as a table for a spreadsheet.
#pragma once

#include <string>

#include "report/json.hpp"

namespace othorro::cli {

/// One line, with its newline.
std::string json_line(const Json& json);
void print_json(const Json& json);

/// The same as CSV, for an object of plain values. The first row of a run comes under a line of its keys, which the
/// others must share. Null is empty, and a text that a spreadsheet would take for a formula gets a ' in front.
void print_csv(const Json& row);

}  // namespace othorro::cli
