// libFuzzer's way into the target that FUZZ_TARGET names.
#include <cstddef>
#include <cstdint>

#include "targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  othorro::fuzz::FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
