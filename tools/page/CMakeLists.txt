# The engine as WebAssembly, with the script that loads it. tools/web puts both into the page.
file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
add_executable(othorro_wasm ${sources})
target_include_directories(othorro_wasm PRIVATE .)
target_link_libraries(othorro_wasm PRIVATE othorro_report)
target_compile_options(othorro_wasm PRIVATE -O1)
target_link_options(othorro_wasm PRIVATE -O1 --bind -sMODULARIZE -sENVIRONMENT=worker -sFILESYSTEM=0 -sWASM_BIGINT
                    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=512MB -sTOTAL_STACK=4MB)
othorro_unite(othorro_wasm)
