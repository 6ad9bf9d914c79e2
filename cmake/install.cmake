include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/arm_compute)

install(TARGETS arm_compute EXPORT library)
install(EXPORT library NAMESPACE arm_compute:: DESTINATION ${package_folder})

if(ARM_COMPUTE_FRAMEWORK)
    install(TARGETS arm_compute_framework arm_compute_validation_main arm_compute_benchmark_main EXPORT framework)
    install(EXPORT framework NAMESPACE arm_compute:: DESTINATION ${package_folder})
    install(TARGETS arm_compute_validation arm_compute_benchmark)
    install(DIRECTORY reference datasets utils networks instruments validation DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/arm_compute_framework
            FILES_MATCHING PATTERN *.h PATTERN tests EXCLUDE)
    install(FILES cmake/discover_tests.cmake DESTINATION ${package_folder})
    install(DIRECTORY schema DESTINATION ${CMAKE_INSTALL_DATADIR}/arm_compute)
endif()

configure_file(cmake/arm_compute-config.cmake.in arm_compute-config.cmake @ONLY)
write_basic_package_version_file(arm_compute-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/arm_compute-config.cmake ${PROJECT_BINARY_DIR}/arm_compute-config-version.cmake
        DESTINATION ${package_folder})

# The prefix is found from the file's own place, so that --prefix may differ from the configured one.
file(RELATIVE_PATH pkgconfig_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(GENERATE OUTPUT arm_compute.pc CONTENT "prefix=\${pcfiledir}/${pkgconfig_to_prefix}
libdir=\${prefix}/${CMAKE_INSTALL_LIBDIR}

Name: arm_compute
Description: ${PROJECT_DESCRIPTION}
Version: ${PROJECT_VERSION}
Cflags: -I\${prefix}/${CMAKE_INSTALL_INCLUDEDIR}$<$<BOOL:${ARM_COMPUTE_OPENCL}>: -DARM_COMPUTE_WITH_OPENCL>$<$<BOOL:${ARM_COMPUTE_GLES}>: -DARM_COMPUTE_WITH_GLES>
Libs: -L\${libdir} -larm_compute$<$<BOOL:${ARM_COMPUTE_OPENCL}>: -lOpenCL>
")
install(FILES ${PROJECT_BINARY_DIR}/arm_compute.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ DEB)
    set(CPACK_PACKAGE_CONTACT "The arm_compute project")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_PACKAGE_NAME arm-compute)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ocl-icd-opencl-dev, opencl-clhpp-headers, libgtest-dev, libbenchmark-dev, libfmt-dev")
    include(CPack)
endif()
