// The text of a weighted evaluation.
#include "othorro/weights.hpp"

#include <gmock/gmock.h>

#include "othorro/error.hpp"

namespace othorro {
namespace {

TEST(Weights, ATermLeftOutWeighsNothing) {
  EXPECT_EQ(parse_weights("mobility=2,material=1,frontier=-1"), (EvaluationWeights{2, 1, -1}));
  EXPECT_EQ(parse_weights("frontier=-10000"), (EvaluationWeights{0, 0, -10'000}));
  EXPECT_EQ(parse_weights(" Material = +3, MOBILITY=0 "), (EvaluationWeights{0, 3, 0}));
  EXPECT_EQ(parse_weights(to_string(EvaluationWeights{-4, 0, 7})), (EvaluationWeights{-4, 0, 7}));
}

TEST(Weights, AnErrorNamesTheTermOrTheWeight) {
  for (const auto& refusal : {std::pair{"", "TERM=WEIGHT"},
                              {"mobility=1,", "TERM=WEIGHT"},
                              {"mobility=1,material", "not 'material'"},
                              {"corners=5", "unknown term 'corners'"},
                              {"material=1,material=2", "material is given twice"},
                              {"mobility=1,frontier=0.5", "frontier must be a whole number"},
                              {"mobility=10001", "-10000 to 10000, not '10001'"},
                              {"mobility=+-1", "not '+-1'"},
                              {"mobility=", "not ''"}}) {
    EXPECT_THAT([&] { parse_weights(refusal.first); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(refusal.second)));
  }
}

}  // namespace
}  // namespace othorro
