// A comparison of the searches as text, JSON and CSV.
#pragma once

#include <string>
#include <string_view>

#include "othorro/comparison.hpp"
#include "render/json.hpp"

namespace othorro::cli {

/// What was compared.
struct ComparisonSetting {
  const Engine& engine;
  const Position& position;
  const ComparisonOptions& options;
  /// The place of the position in its file, from 1.
  int number;
};

std::string comparison_as_text(const ComparisonSetting& setting, const Comparison& comparison);
Json comparison_as_json(const ComparisonSetting& setting, const Comparison& comparison);

inline constexpr std::string_view comparison_csv_header =
    "depth,backend,algorithm,value,best_move,nodes,seconds,branching,skipped,order,evaluation,isa,position,size,"
    "topology\n";
/// A line for each search.
std::string comparison_as_csv(const ComparisonSetting& setting, const Comparison& comparison);

}  // namespace othorro::cli
