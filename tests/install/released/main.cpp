// Runs the released program, which lives in a shared object.
#include <iostream>

#include "checks.hpp"

int main() {
  try {
    for (const auto part :
         {use_values, use_text, use_engine, use_searches, use_solver, use_verify, use_players, use_matches, use_gtp}) {
      part();
    }
  } catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
  }
}
