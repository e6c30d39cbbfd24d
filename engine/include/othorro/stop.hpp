// How a caller ends long work early.
#pragma once

#include <functional>

namespace othorro {

/// Asked every few milliseconds by the thread that made the call, and perhaps by others at the same time. Once it says
/// true, the work throws Interrupted.
using StopCheck = std::function<bool()>;

}  // namespace othorro
