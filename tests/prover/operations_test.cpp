// Each instruction set's operations give, in every lane, what their formulas give.
#include <gtest/gtest.h>

#include <random>

#include "isa/formula_lanes.hpp"
#include "operations.hpp"
#include "othorro/isa.hpp"
#include "real_operations.hpp"

namespace othorro::prover {
namespace {

RealOperations* operations_of([[maybe_unused]] Isa isa) {
#ifdef __x86_64__
  if (isa == Isa::avx2) return avx2::run_operations;
  if (isa == Isa::avx512) return avx512::run_operations;
#endif
  return portable::run_operations;
}

/// Uniform numbers would never be 0, equal or disjoint, nor carry far.
template <class Number>
Number awkward_number(std::mt19937_64& random) {
  const Word bit = Word{1} << random() % (8 * sizeof(Number));
  const std::array<Word, 8> kinds{0, ~Word{0}, bit, ~bit, bit - 1, ~(bit - 1), random(), random()};
  return static_cast<Number>(kinds[random() % kinds.size()]);
}

template <class Number>
void compare_one_vector(Isa isa, std::mt19937_64& random) {
  constexpr int width = 8 * sizeof(Number), most_lanes = 512 / width, most_operations = 256;
  std::array<std::array<Number, most_lanes>, 3> operands;
  for (auto& operand : operands) {
    for (Number& lane : operand) lane = awkward_number<Number>(random);
  }
  const auto& [a, b, c] = operands;
  std::vector<Number> results(most_operations * most_lanes);
  const int lanes = operations_of(isa)(width, a.data(), b.data(), c.data(), results.data()) / sizeof(Number);
  ASSERT_GE(lanes, 2);

  for (int lane = 0; lane < lanes; ++lane) {
    forget_vectors();
    const std::string where = to_string(isa) + ", lane " + std::to_string(lane) + " of " + std::to_string(width) +
                              " bits, on " + testing::PrintToString(std::array{a[lane], b[lane], c[lane]});
    int operation = 0;
    auto compare = [&](const char* name, Lane<width> formula, int specified = 8 * sizeof(Number)) {
      const Word real = results.at(operation++ * lanes + lane) & low_bits(specified);
      EXPECT_EQ(to_number(formula.bits().first(specified)), real) << name << " for " << where;
      for (int bit = specified; bit < width; ++bit) EXPECT_FALSE(formula.bits()[bit].is_constant()) << name;
    };
    formula_lanes::operate<Number>(Lane<width>(a[lane]), Lane<width>(b[lane]), Lane<width>(c[lane]), compare);
  }
}

TEST(Operations, EveryInstructionSetAgreesWithTheFormulas) {
  std::mt19937_64 random(1);
  for (const Isa isa : supported_isas()) {
    for (int round = 0; round < 100 && !HasFailure(); ++round) {
      compare_one_vector<std::uint16_t>(isa, random);
      compare_one_vector<std::uint32_t>(isa, random);
      compare_one_vector<Word>(isa, random);
    }
  }
}

TEST(Operations, AShiftByTheWidthIsUnspecified) {
  const Lane<16> shifted = Lane<16>(1) << 16;
  for (const Bit bit : shifted.bits()) EXPECT_FALSE(bit.is_constant());
}

}  // namespace
}  // namespace othorro::prover
