# cmake -DNAME=FUNCTION -DINPUT=FILE -P embed.cmake: writes FUNCTION.cpp, which defines a function of weights.hpp.
# A string compiles far faster than a list of numbers.
file(READ ${CMAKE_CURRENT_LIST_DIR}/${INPUT} digits HEX)
string(REGEX REPLACE ".." "\\\\x\\0" escapes "${digits}")
file(WRITE ${NAME}.cpp "#include \"bitboard/learned/weights.hpp\"
alignas(64) static const std::uint8_t bytes[] = \"${escapes}\";
std::span<const std::uint8_t> othorro::${NAME}() { return {bytes, sizeof bytes - 1}; }
")
