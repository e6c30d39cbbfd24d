// Comparisons of the searches as JSON: of one position, and as a summary of a set. docs/comparing.md lists the keys.
#pragma once

#include <array>
#include <vector>

#include "othorro/comparison.hpp"
#include "report/json.hpp"

namespace othorro {
inline namespace report {

/// What was compared.
struct ComparisonSetting {
  const Position& position;
  const ComparisonOptions& options;
  /// The place of the position in its file, from 1.
  int number = 1;
};

Json comparison_as_json(const ComparisonSetting& setting, const Comparison& comparison);
/// The same as the rows of a table: an object for each search.
std::vector<Json> comparison_as_rows(const ComparisonSetting& setting, const Comparison& comparison);

/// The first quartile, the median and the third quartile, by linear interpolation, as NumPy computes them.
using Quartiles = std::array<double, 3>;

/// One contender over a whole set. A skipped one has no figures, and another program has no nodes.
struct SummaryRow {
  /// Its trial of the first position, which tells why it was skipped, if it was.
  SearchTrial first;
  std::optional<Quartiles> nodes{};
  std::optional<Quartiles> seconds{};
};

/// `set` is what compare_searches gives at one time.
std::vector<SummaryRow> summary_of(const std::vector<Comparison>& set);
/// False if the searches disagree on any position.
std::optional<bool> agreement_of(const std::vector<Comparison>& set);
/// An object for each row. `for_table` spreads the quartiles over three keys, and gives the parts rows of their own.
std::vector<Json> summary_as_rows(const ComparisonSetting& setting, const std::vector<Comparison>& set, bool for_table);

}  // namespace report
}  // namespace othorro
