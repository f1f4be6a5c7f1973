# Writes the bytes of the files in INPUT to OUTPUT as the body of a C array.
file(WRITE ${OUTPUT} "")
foreach(input IN LISTS INPUT)
  file(READ ${input} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(APPEND ${OUTPUT} "${bytes}\n")
endforeach()
