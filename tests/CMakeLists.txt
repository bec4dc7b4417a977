file(GLOB sources CONFIGURE_DEPENDS unit/*.cc)
add_executable(unit_tests ${sources})
target_link_libraries(unit_tests PRIVATE gate_layer gtest)
target_compile_options(unit_tests PRIVATE -O0)
