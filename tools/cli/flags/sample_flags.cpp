#include "flags/sample_flags.hpp"

#include <fmt/format.h>

#include <limits>

#include "othorro/error.hpp"
#include "othorro/limits.hpp"

namespace othorro::cli {

void SampleFlags::declare(Flags& flags, std::string_view sizes, std::string_view positions) {
  flags.add("--sizes LIST", fmt::format("Such as 2-12,33 (default: {})", sizes), [this](const std::string& text) {
    options_.sizes = parse_ranges("--sizes", "size", text, min_size, max_size);
  });
  flags.number("--size N", size_, min_size, max_size, "One size");
  flags.number("--positions N", options_.positions, 1, std::numeric_limits<int>::max(),
               fmt::format("Positions for each size (default: {})", positions));
  flags.number("--seed S", options_.seed, 0, std::numeric_limits<std::uint64_t>::max(),
               "Chooses the positions (default: 1)");
  flags.seconds("--timeout SECONDS", options_.timeout,
                "The time that another program has for each answer (default: 10)");
}

VerifyOptions SampleFlags::options() const {
  if (size_ && !options_.sizes.empty()) throw Error("give --size or --sizes, not both");
  VerifyOptions options = options_;
  if (size_) options.sizes = {*size_};
  return options;
}

}  // namespace othorro::cli
