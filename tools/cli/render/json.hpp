// Writes results for other programs: as JSON, or as a table for a spreadsheet.
#pragma once

#include "report/json.hpp"

namespace othorro::cli {

void print_json(const Json& json);

/// Prints an object of plain values as a row of CSV. The first row of a run comes under a header of its keys, which the
/// later rows must share. Null is an empty cell. Text that a spreadsheet would take for a formula gets a ' in front.
void print_csv(const Json& row);

}  // namespace othorro::cli
