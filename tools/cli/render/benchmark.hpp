// A benchmark's report as text, and to and from JSON.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "othorro/benchmark.hpp"
#include "render/json.hpp"

namespace othorro::cli {

std::string benchmark_as_text(const BenchmarkReport& report, const std::optional<BenchmarkReport>& baseline);
Json benchmark_as_json(const BenchmarkReport& report, const std::optional<BenchmarkReport>& baseline);

/// Reads that JSON back. Anything else is an Error that names the file and the field.
BenchmarkReport read_benchmark(std::istream& input, const std::string& file);

}  // namespace othorro::cli
