# Installation, the CMake package and the .deb.

include(CMakePackageConfigHelpers)

# These paths are also what the tools and the docs name, so none is multiarch.
set(td_dir share/wavesel/td)
set(package_dir lib/cmake/Wavesel)

foreach(part tblgen prove run runtime)
  if(TARGET wavesel-${part})
    set_target_properties(wavesel-${part} PROPERTIES
      EXPORT_NAME ${part} INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS wavesel-${part} EXPORT Wavesel
      RUNTIME DESTINATION bin
      ARCHIVE DESTINATION lib
      INCLUDES DESTINATION include/wavesel)
  endif()
endforeach()
install(TARGETS wavesel LIBRARY DESTINATION lib)
install(PROGRAMS tools/wavesel-rules tools/wavesel-update-checks DESTINATION bin)
install(DIRECTORY td/ DESTINATION ${td_dir})
install(DIRECTORY runtime/ DESTINATION include/wavesel FILES_MATCHING PATTERN *.h)
install(DIRECTORY docs examples DESTINATION share/doc/wavesel PATTERN build EXCLUDE)

install(EXPORT Wavesel NAMESPACE Wavesel:: FILE WaveselTargets.cmake
  DESTINATION ${package_dir})
configure_package_config_file(cmake/WaveselConfig.cmake.in package/WaveselConfig.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS td_dir)
write_basic_package_version_file(package/WaveselConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_dir})
install(FILES generated/AddPlugin.cmake DESTINATION ${package_dir})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME wavesel)
set(CPACK_PACKAGE_CONTACT Wavesel)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "A TableGen backend, a prover for its rules, a plugin for llc, clang and lld, and a runner for its code.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(llvm llvm-${LLVM_VERSION_MAJOR})
# The plugin refuses any other release of LLVM. Debian's versions have an epoch.
set(release "${llvm} (>= 1:${LLVM_PACKAGE_VERSION}~), ${llvm} (<< 1:${LLVM_PACKAGE_VERSION}.0)")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "${release}, ${llvm}-dev, ${llvm}-tools, python3")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-${LLVM_VERSION_MAJOR}, cmake, ninja-build")
include(CPack)
