# Script: writes OUTPUT from INPUT at each build, but touches it only if the commit or a setting has changed.
execute_process(COMMAND git describe --always --dirty --abbrev=40 --exclude=* WORKING_DIRECTORY ${SOURCE}
                OUTPUT_VARIABLE COMMIT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT COMMIT OR NOT EXISTS ${SOURCE}/.git)
    set(COMMIT unknown)
endif()
configure_file(${INPUT} ${OUTPUT} @ONLY)
