// The parts of the released program. It has no test framework, since a user's program needs no other package.
#pragma once

#include <stdexcept>
#include <string>

/// Unlike assert, it also checks in a release build.
#define REQUIRE(...) require((__VA_ARGS__), __FILE__, __LINE__, #__VA_ARGS__)

inline void require(bool holds, const std::string& file, int line, const char* text) {
  if (!holds) throw std::logic_error(file + ':' + std::to_string(line) + ": not true: " + text);
}

template <class Exception, class Action>
bool throws(const Action& action) {
  try {
    action();
  } catch (const Exception& exception) {
    return *exception.what() != '\0';
  }
  return false;
}

/// Compiles only while no function has an overload, which would break a caller who passes it to an algorithm.
template <class... Functions>
void take_by_name(Functions... /*functions*/) {}

void use_values();
void use_text();
void use_engine();
void use_searches();
void use_solver();
void use_verify();
void use_players();
void use_matches();
void use_gtp();
