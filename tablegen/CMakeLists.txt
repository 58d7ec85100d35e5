# From records to rules: what the generator and the prover share.
add_library(WaveselRules STATIC
  Admitted.cpp
  Description.cpp
  DescriptionQueries.cpp
  DescriptionTypes.cpp
  Diagnostics.cpp
  Expr.cpp
  ExprCxx.cpp
  ExprWidths.cpp
  PatternFragments.cpp
  PatternNodes.cpp
  PatternReader.cpp
  PatternTypeSolver.cpp
  PatternTypes.cpp
  PatternVariants.cpp
  Patterns.cpp
  RuleArguments.cpp
  RuleGuards.cpp
  RuleSteps.cpp
  RuleTests.cpp
  Rules.cpp)
target_include_directories(WaveselRules PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
# LLVMTableGen's own dependencies are static copies of parts of libLLVM.
target_link_libraries(WaveselRules PUBLIC $<TARGET_FILE:LLVMTableGen> LLVM)

# The output for LLVM's own descriptions carries the runtime with it.
set(embedded "")
foreach(header Plan Matcher MatcherImpl SelectorHost)
  set(path ${PROJECT_SOURCE_DIR}/runtime/Matcher/${header}.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(APPEND embedded "R\"header(${text}\n)header\"\n")
endforeach()
file(CONFIGURE OUTPUT Runtime.inc CONTENT "@embedded@" @ONLY)

add_executable(wavesel-tblgen
  Binding.cpp
  CheckBudget.cpp
  CheckCode.cpp
  CheckRivals.cpp
  EmitBound.cpp
  EmitRecipe.cpp
  EmitRuleList.cpp
  EmitSelector.cpp
  EmitTables.cpp
  EmitText.cpp
  EmitTree.cpp
  Forward.cpp
  Main.cpp
  Output.cpp
  Tree.cpp)
target_include_directories(wavesel-tblgen PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/runtime)
target_link_libraries(wavesel-tblgen PRIVATE WaveselRules)
