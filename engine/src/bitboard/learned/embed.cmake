# cmake -DOUTPUT=FILE -P embed.cmake: writes weights.bin as C++. A string compiles far faster than a list of numbers.
file(READ ${CMAKE_CURRENT_LIST_DIR}/weights.bin digits HEX)
file(SIZE ${CMAKE_CURRENT_LIST_DIR}/weights.bin size)
string(REGEX REPLACE ".." "\\\\x\\0" escapes "${digits}")
file(WRITE ${OUTPUT} "#include \"bitboard/learned/weights.hpp\"
alignas(64) const std::uint8_t othorro::built_in_weights[${size} + 1] = \"${escapes}\";
")
