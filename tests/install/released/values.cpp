// The released values, limits and text.
#include <othorro/error.hpp>
#include <othorro/isa.hpp>
#include <othorro/limits.hpp>
#include <othorro/line_reader.hpp>
#include <othorro/notation.hpp>
#include <othorro/othorro.hpp>
#include <othorro/position.hpp>
#include <othorro/reader.hpp>
#include <sstream>
#include <type_traits>

#include "checks.hpp"

using namespace othorro;

// A limit may widen.
static_assert(min_size <= 2 && max_size >= 64 && max_flat_size >= 63 && max_depth >= 255 && max_solve_empties >= 127);
static_assert(max_threads >= 1024 && max_evaluation >= 1'000'000'000 && max_line_bytes >= 1 << 20);
static_assert(std::is_base_of_v<std::runtime_error, Error> && std::is_base_of_v<std::exception, Interrupted>);
static_assert(opponent(Side::black) == Side::white && disc(Side::white) == Cell::white);
static_assert(Move::pass().is_pass() && Move(Square{1, 2}).square() == Square{1, 2});

/// Callers index their own tables with enumerators.
template <class... Enumerators>
constexpr bool count_from_zero(Enumerators... enumerators) {
  int expected = 0;
  return ((static_cast<int>(enumerators) == expected++) && ...);
}
static_assert(count_from_zero(Side::black, Side::white));
static_assert(count_from_zero(Cell::empty, Cell::black, Cell::white, Cell::wall));
static_assert(count_from_zero(Topology::torus, Topology::flat));
static_assert(count_from_zero(Winner::black, Winner::white, Winner::draw));
static_assert(count_from_zero(Isa::portable, Isa::avx2, Isa::avx512));
static_assert(count_from_zero(Backend::bitboard, Backend::reference));
static_assert(count_from_zero(Status::play, Status::pass, Status::over));
static_assert(count_from_zero(Algorithm::minmax, Algorithm::alpha_beta, Algorithm::ordered));
static_assert(count_from_zero(Check::moves, Check::evaluation, Check::perft, Check::minmax, Check::alpha_beta,
                              Check::ordered, Check::solve));

// A caller's own shorthands. Functions of these names in namespace othorro would make each call ambiguous.
std::vector<Square> legal_moves(const Position& position) { return Engine().legal_moves(position); }
std::vector<Move> turns(const Position& position) { return Engine().turns(position); }
Status status(const Position& position) { return Engine().status(position); }
Position play(const Position& position, Move move) { return Engine().play(position, move); }

void use_values() {
  const Square square{1, 4};
  const auto [row, column] = square;
  REQUIRE(row == square.row && column == square.column && square < Square{.row = 2, .column = 0});
  const Move move = square;
  REQUIRE(!move.is_pass() && move != Move::pass());

  Position position(3);
  position.set({-1, 4}, Cell::white);
  position.set_side(Side::white);
  REQUIRE(position.size() == 3 && position.topology() == Topology::torus && position.side() == Side::white);
  REQUIRE(position.wrap({-1, 4}) == Square{2, 1} && position.at({2, 1}) == Cell::white);
  REQUIRE(position.cells().at(7) == Cell::white && position.count(Cell::empty) == 8);
  REQUIRE(material(position) == 1 && final_score(position) == 1 && winner(position, 0) == Winner::black);
  REQUIRE(Position(4, Topology::flat) != Position::start(4, Topology::flat));
  REQUIRE(throws<Error>([] { return Position(1); }) && throws<Error>([] { throw Error("a caller's own"); }));

  const Position start = Position::start(8);
  REQUIRE(legal_moves(start).size() == 4 && status(play(start, turns(start).front())) == Status::play);
  REQUIRE(supported_isas().front() == Isa::portable);
  take_by_name(&opponent, &disc, &material, &final_score, &supported_isas, &Position::start, &Position::at,
               &Position::set, &Position::count);
}

void use_text() {
  const Position start = Position::start(4);
  REQUIRE(column_name(26) == "aa" && to_string(Side::white) == "O" && to_string(Winner::draw) == "draw");
  REQUIRE(to_string(Square{1, 4}) == "e2" && to_string(Move::pass()) == "pass");
  REQUIRE(to_string(std::vector<Move>{Square{0, 2}, Move::pass()}) == "c1 pass");
  REQUIRE(board_string(start) == "XO--OX----------" && to_string(start) == "XO--OX---------- X");
  REQUIRE(to_string(Isa::avx2) == "avx2" && to_string(Backend::reference) == "reference");
  REQUIRE(to_string(Algorithm::alpha_beta) == "alpha-beta" && to_string(Check::perft) == "perft");

  std::istringstream text("one\r\ntwo");
  LineReader lines(text);
  REQUIRE(lines.next() == "one" && lines.next() == "two" && lines.line() == 2 && !lines.next());

  const auto [position, has_side, line] = parse_position("XO--OX---------- X");
  const ParsedPosition parsed{position, has_side, line};
  REQUIRE(parsed.position == start && parsed.has_side && parsed.line == 1);
  REQUIRE(parse_position("XOOX", Topology::flat).position.topology() == Topology::flat);
  std::istringstream file("% a comment\nXOOX O\n");
  PositionReader reader(file, Topology::flat);
  REQUIRE(reader.next().value_or(parsed).line == 2 && !reader.next() && !PositionReader(file).next());

  REQUIRE(parse_side("blanc") == Side::white && !parse_side("grey"));
  REQUIRE(parse_square("(5,2)", start) == Square{1, 2} && parse_move("pa", start).is_pass());
  const auto [reached, moves] = play_moves(Engine(), start, "c1d1");
  const Replay replay{reached, moves};
  REQUIRE(replay.moves == parse_moves("c1, d1", start) && replay.position.count(Cell::empty) == 10);
  take_by_name(&column_name, &board_string, &parse_position, &parse_side, &parse_square, &parse_move, &parse_moves,
               &play_moves);
}
