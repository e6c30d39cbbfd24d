// The flags that say on which positions verify and grade check.
#pragma once

#include <optional>
#include <string_view>

#include "flags/command.hpp"
#include "othorro/verify.hpp"

namespace othorro::cli {

class SampleFlags {
 public:
  /// --sizes, --size, --positions, --seed and --timeout. The two texts describe the defaults.
  void declare(Flags& flags, std::string_view sizes, std::string_view positions);
  [[nodiscard]] VerifyOptions options() const;

 private:
  VerifyOptions options_;
  std::optional<int> size_;
};

}  // namespace othorro::cli
