// The reference's searches, behind the interface of a searcher.
#pragma once

#include <memory>

#include "base/core/searcher.hpp"

namespace othorro {

/// Alpha-beta, unless the options ask for minmax.
std::unique_ptr<Searcher> make_reference_searcher(const Position& position, const SearchOptions& options);

}  // namespace othorro
