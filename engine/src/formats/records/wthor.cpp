// WTHOR. Its numbers are little-endian, and each letter here is a byte:
//
//   header  c y m d  g g g g  n n  y y  s t p r   the date, the games, the names in a file of names, the size, the type
//   game    t t  b b  w w  s  p  m m m ... m      three indexes, Black's score and the perfect one, then 60 moves
//
// A move is 10 * row + column, both from 1. Zeros follow the last one, and passes are left out.
#include <algorithm>
#include <array>
#include <streambuf>
#include <utility>

#include "formats/records/formats.hpp"

namespace othorro::records {
namespace {

constexpr int wthor_size = 8;
constexpr std::size_t header_bytes = 16;
constexpr std::size_t game_bytes = 68;
constexpr std::size_t first_move_byte = 8;

std::uint32_t little_endian(std::string_view bytes, std::size_t offset, std::size_t length = 1) {
  std::uint32_t value = 0;
  while (length-- > 0) value = value << 8 | static_cast<unsigned char>(bytes[offset + length]);
  return value;
}

}  // namespace

bool WthorReader::may_start_with(int byte) {
  constexpr int escape = 0x1B;
  return byte >= 0 && byte < escape && (byte < '\t' || byte > '\r');
}

WthorReader::WthorReader(std::streambuf& input) : input_(input) {
  std::string header(header_bytes, '\0');
  const bool is_whole = input.sgetn(header.data(), header_bytes) == header_bytes;
  promised_ = little_endian(header, 4, 4);
  const std::uint32_t size = little_endian(header, 12);
  if (size != 0 && size != wthor_size) refusal_ = "only WTHOR files of 8x8 games are read";
  if (promised_ == 0 && little_endian(header, 8, 2) > 0) refusal_ = "this WTHOR file holds names, not games";
  if (little_endian(header, 13) == 1) refusal_ = "this WTHOR file holds solitaires, which are not read";
  const bool has_date = little_endian(header, 2) <= 12 && little_endian(header, 3) <= 31;
  const bool has_century = header[0] == 19 || header[0] == 20;
  if (!is_whole || !has_date || header[7] != 0 || size > 10 || !(has_century || promised_ > 0)) {
    refusal_ = "expected a WTHOR file, or text in lines of up to 1 MiB: UTF-8, or UTF-16 with a byte order mark";
  }
}

std::optional<GameRecord> WthorReader::read(const Engine& engine) {
  if (std::exchange(ended_, true)) return std::nullopt;
  if (refusal_ != nullptr) throw Error(refusal_);
  std::array<char, game_bytes> bytes{};
  const std::size_t count = input_.sgetn(bytes.data(), bytes.size());
  if (count == 0 && done_ == promised_) return std::nullopt;
  if (count != game_bytes) {
    throw Error("the WTHOR header promises " + std::to_string(promised_) + " games, but the file holds " +
                std::to_string(done_) + (count > 0 ? " and a part of one" : ""));
  }
  ended_ = false;

  const std::string place = "game " + std::to_string(++done_);
  const Position start = Position::start(wthor_size, Topology::flat);
  const std::string_view moves(bytes.data() + first_move_byte, bytes.size() - first_move_byte);
  const auto player_at = [&](std::size_t byte) {
    return "player " + std::to_string(little_endian({bytes.data(), bytes.size()}, byte, 2));
  };
  Replayer game(engine, start);
  try {
    for (const unsigned char code : moves.substr(0, moves.find_last_not_of('\0') + 1)) {
      const Square square{code / 10 - 1, code % 10 - 1};
      if (std::min(square.row, square.column) < 0 || std::max(square.row, square.column) >= wthor_size) {
        throw Error("the byte " + std::to_string(code) + " is no move");
      }
      game.play(square);
    }
  } catch (const Error& error) {
    throw Error(place + ": " + error.what());
  }
  return GameRecord{start, game.replay().moves,         game.replay().position, place, true, "",
                    {},    {player_at(2), player_at(4)}};
}

}  // namespace othorro::records
