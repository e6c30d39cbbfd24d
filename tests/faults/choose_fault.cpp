// Switches on the fault whose number is in $PLANTED_FAULT, in the program and so in its workers too.
#include <cstdlib>

#include "faults.hpp"

namespace {

const char* const number = std::getenv("PLANTED_FAULT");
[[maybe_unused]] const othorro::Fault chosen = othorro::planted_fault =
    static_cast<othorro::Fault>(number == nullptr ? 0 : std::atoi(number));

}  // namespace
