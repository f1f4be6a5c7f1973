// CMake needs one source to build a precompiled header.
