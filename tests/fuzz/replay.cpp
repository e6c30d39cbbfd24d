// replay_fuzz_cases FOLDER: gives each target the files of FOLDER/TARGET, with any compiler and without libFuzzer.
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <utility>

#include "targets.hpp"

int main(int argc, char** argv) {
  using namespace othorro::fuzz;
  require(argc == 2, "the folder of cases is given");
  for (const auto& [name, target] :
       {std::pair("positions", &positions), std::pair("moves", &moves), std::pair("records", &records),
        std::pair("saved", &saved), std::pair("units", &units), std::pair("proofs", &proofs), std::pair("gtp", &gtp),
        std::pair("nboard", &nboard), std::pair("answers", &answers)}) {
    for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(argv[1]) / name)) {
      std::fprintf(stderr, "%s\n", entry.path().c_str());
      std::ifstream file(entry.path(), std::ios::binary);
      target(std::string(std::istreambuf_iterator<char>(file), {}));
    }
  }
}
