#pragma once
#include "board/endgame.hpp"
namespace othorro {
inline constexpr Tactics::WeightTable fitted_weights{{{},{},{},{0,28,25,-59},{0,26,24,66},{0,27,32,-11},{39,17,20,36},{27,11,22,-15},{32,11,22,28},{27,2,13,-8},{29,1,17,21},{26,-2,8,-5},{29,3,16,17},{24,-5,4,-2},{29,0,14,14}}};
}
