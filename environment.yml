# Builds faultline without root; see docs/install.md.
name: faultline
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - make
  - pkg-config
  - sqlite
  - pcre2
  - gsl
  - openblas
  - libcurl
  - zstd
  - libarchive
  - isa-l
  - jansson
  - yaml
  - xxhash
  - graphviz
  - tzdata
  # Only because the pkg-config files of the libraries above name them.
  - expat
  - zlib
