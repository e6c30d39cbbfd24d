// How many threads are worth starting.
#pragma once

namespace othorro {

/// The cores that this process may use, from 1 to max_threads. Under a job scheduler or in a container they are not all
/// of the machine's: this obeys the CPU affinity and the cgroups' CPU quota, rounded up.
int available_cores();

}  // namespace othorro
