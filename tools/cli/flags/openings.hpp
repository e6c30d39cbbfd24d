// The openings of a match, as its flags choose them: drawn at random, or read from a file.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "flags/command.hpp"
#include "flags/position_flags.hpp"
#include "othorro/match.hpp"

namespace othorro::cli {

/// There is at least one. If there are fewer than were asked for, a note says so.
class Openings {
 public:
  virtual ~Openings() = default;

  /// Serves as an OpeningSource.
  virtual std::optional<Game> next() = 0;
  /// How many games the match will have, as far as is known. Any thread may ask.
  [[nodiscard]] virtual int games() const = 0;
  /// The openings, if they may repeat each other. Random ones never do.
  [[nodiscard]] virtual std::span<const Game> listed() const { return {}; }
  /// The position that they are drawn from, if they are.
  [[nodiscard]] virtual std::optional<Position> root() const { return std::nullopt; }
  /// "on the 8x8 torus, seed 1".
  [[nodiscard]] virtual std::string describe() const = 0;
  /// Whether each game must say where it starts, since no flags could say it for them all.
  [[nodiscard]] virtual bool have_own_starts() const = 0;
};

struct OpeningFlags {
  /// --games, --seed, --opening-plies and --openings.
  void declare(Flags& flags);
  /// `engine` must outlive the result.
  [[nodiscard]] std::unique_ptr<Openings> open(const Engine& engine, const PositionFlags& positions) const;

  std::optional<int> games;
  std::uint64_t seed = OpeningOptions().seed;
  std::optional<int> plies;
  std::optional<std::string> path;
};

}  // namespace othorro::cli
