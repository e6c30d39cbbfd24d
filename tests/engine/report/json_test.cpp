// The JSON writer that the front ends share.
#include "report/json.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <locale>

#include "base/core/random.hpp"

namespace othorro {
namespace {

TEST(Json, KeepsTheOrderOfKeysAndEveryDigitOfACount) {
  Json json;
  json.set("z", 0).set("list", Json::array().append(true).append(nullptr).append(Json()).append(Json::array()));
  json.set("z", std::uint64_t{UINT64_MAX}).set("a", std::int64_t{INT64_MIN});
  EXPECT_EQ(json.text(), R"({"z":18446744073709551615,"list":[true,null,{},[]],"a":-9223372036854775808})");
}

TEST(Json, TextIsPrintableAscii) {
  EXPECT_EQ(Json(std::string("\"\\/\n\t\x1b\x7f") + '\0').text(), R"("\"\\/\n\t\u001b\u007f\u0000")");
  EXPECT_EQ(Json().set("\xC3\xA9", "\xE2\x82\xAC\xF0\x9F\x98\x80").text(), R"({"\u00e9":"\u20ac\ud83d\ude00"})");
}

TEST(Json, BytesThatAreNotUtf8AreReplaced) {
  // A stray byte, a character that is cut short, overlong forms, a surrogate, and a number past U+10FFFF.
  for (const auto& [bytes, replacements] : {std::pair{"\x80", 1},
                                            {"\xE2\x82", 1},
                                            {"\xC0\xAF", 2},
                                            {"\xE0\x80\xAF", 3},
                                            {"\xF0\x80\x80\xAF", 4},
                                            {"\xED\xA0\x80", 3},
                                            {"\xF4\x90\x80\x80", 4}}) {
    std::string replaced;
    for (int count = 0; count < replacements; ++count) replaced += "\\ufffd";
    EXPECT_EQ(Json(bytes).text(), '"' + replaced + '"');
    EXPECT_EQ(Json(bytes + std::string("x")).text(), '"' + replaced + "x\"");
  }
}

TEST(Json, ADoubleReadsBackAndStaysADouble) {
  EXPECT_EQ(Json(std::vector{0.1, 2.0, -0.0, 1e-5, 1e300, 0.1 + 0.2, HUGE_VAL, std::nan("")}).text(),
            "[0.1,2.0,-0.0,1e-05,1e+300,0.30000000000000004,null,null]");
  Random random(1);
  for (int trial = 0; trial < 10'000; ++trial) {
    const auto value = std::bit_cast<double>(random.next());
    if (!std::isfinite(value)) continue;
    ASSERT_EQ(std::strtod(Json(value).text().c_str(), nullptr), value);
  }
}

TEST(Json, IgnoresTheLocale) {
  struct French : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    std::string do_grouping() const override { return "\3"; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new French));
  EXPECT_EQ(Json::array().append(1234.5).append(1234).text(), "[1234.5,1234]");
  std::locale::global(before);
}

}  // namespace
}  // namespace othorro
