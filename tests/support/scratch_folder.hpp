// A folder that lasts for one test.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

namespace othorro {

class ScratchFolder : public ::testing::Test {
 protected:
  ScratchFolder() { std::filesystem::create_directories(folder); }
  ~ScratchFolder() override { std::filesystem::remove_all(folder); }

  void put(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name) << text;
  }

  const std::filesystem::path folder = ::testing::TempDir() + "othorro-" + std::to_string(std::random_device()());
};

}  // namespace othorro
