# A script that writes HEADER, which tells a loader about its real LIBRARY.
file(SHA256 "${LIBRARY}" digest)
cmake_path(GET LIBRARY FILENAME name)
file(WRITE "${HEADER}" "#define REAL_LIBRARY_PATH \"embedded-align/${name}\"\n"
                       "#define REAL_LIBRARY_DIGEST \"${digest}\"\n")
