add_subdirectory(Dialect)
add_subdirectory(TransformOps)
add_subdirectory(Transforms)
