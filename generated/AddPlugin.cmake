# The arguments with which the generator and the prover read a description.
function(_wavesel_input result description)
  cmake_path(ABSOLUTE_PATH description NORMALIZE)
  cmake_path(GET description PARENT_PATH description_dir)
  set(includes "${description_dir}" "${Wavesel_TD_DIR}" ${LLVM_INCLUDE_DIRS})
  list(TRANSFORM includes PREPEND -I)
  set(${result} ${includes} "${description}" PARENT_SCOPE)
endfunction()

# wavesel_generate(<name> <file.td>)
#
# Runs the generator on a Bound description whenever it or a file that it
# includes changes. Defines the target <name>-sources, and sets <name>_SOURCES
# and <name>_INCLUDE_DIR. Files whose text stays the same are not recompiled.
function(wavesel_generate name description)
  _wavesel_input(input "${description}")
  set(dir "${CMAKE_CURRENT_BINARY_DIR}/${name}-sources")
  file(MAKE_DIRECTORY "${dir}")

  set(sources "${dir}/Wavesel.cpp" "${dir}/WaveselTables.cpp")
  foreach(number RANGE 11)
    list(APPEND sources "${dir}/WaveselRules${number}.cpp")
  endforeach()
  set(outputs ${sources} "${dir}/WaveselBindings.h" "${dir}/WaveselPrefix.h")

  add_custom_command(OUTPUT ${outputs}
    COMMAND Wavesel::tblgen -gen-global-isel ${input}
            -o "${dir}/Wavesel.cpp" -d "${dir}/Wavesel.d" --write-if-changed
    DEPENDS Wavesel::tblgen "${description}"
    DEPFILE "${dir}/Wavesel.d"
    COMMENT "Generating the selector of ${name}"
    VERBATIM)
  add_custom_target(${name}-sources DEPENDS ${outputs})
  set(${name}_SOURCES ${sources} PARENT_SCOPE)
  set(${name}_INCLUDE_DIR "${dir}" PARENT_SCOPE)
endfunction()

# wavesel_add_plugin(<name> <file.td> [SOURCES <file>...])
#
# Builds <name>.so from the runtime and a description that includes AMDGPU.td.
# Two more targets are built on request: <name>-rules lists all the rules in
# <name>-rules.json, and <name>-prove proves those that are not Wavesel's own,
# and leaves its verdicts in <name>-proofs.json.
function(wavesel_add_plugin name description)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" SOURCES)
  wavesel_generate(${name} "${description}")
  add_library(${name} MODULE ${${name}_SOURCES} ${arg_SOURCES})
  add_dependencies(${name} ${name}-sources)
  set_target_properties(${name} PROPERTIES
    PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${name} BEFORE PRIVATE "${${name}_INCLUDE_DIR}")
  target_include_directories(${name} SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
  # Without a build type, the selector would be several times slower.
  target_compile_options(${name} PRIVATE -fno-exceptions $<$<CONFIG:>:-O2>)
  # Parsing LLVM's headers would take longer than compiling the trees.
  target_precompile_headers(${name} PRIVATE "${${name}_INCLUDE_DIR}/WaveselPrefix.h")
  target_link_libraries(${name} PRIVATE
    "$<LINK_LIBRARY:WHOLE_ARCHIVE,Wavesel::runtime>")
  set(${name}_INCLUDE_DIR "${${name}_INCLUDE_DIR}" PARENT_SCOPE)

  _wavesel_input(input "${description}")
  add_custom_target(${name}-rules
    COMMAND Wavesel::tblgen -gen-rule-list ${input}
            -o "${CMAKE_BINARY_DIR}/${name}-rules.json"
    COMMENT "Listing the rules of ${name}"
    VERBATIM)
  if(TARGET Wavesel::prove AND NOT name STREQUAL wavesel)
    add_custom_target(${name}-prove
      COMMAND Wavesel::prove ${input} "-trust=${Wavesel_TD_DIR}"
              "-json=${CMAKE_BINARY_DIR}/${name}-proofs.json"
      COMMENT "Proving the rules of ${name}"
      VERBATIM)
  endif()
endfunction()
