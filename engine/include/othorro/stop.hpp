// How a caller ends long work early.
#pragma once

#include <functional>

namespace othorro {

/// Asked every few milliseconds, possibly by several threads at once. Once it says true, the work throws Interrupted.
using StopCheck = std::function<bool()>;

}  // namespace othorro
