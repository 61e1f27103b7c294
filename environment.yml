# The build tools, for machines where rustup cannot supply them. tools/dev reads this file.
channels:
  - conda-forge
dependencies:
  - rust=1.96
  - rust-std-wasm32-unknown-unknown=1.96
  - trunk=0.21
  - binaryen
  - nodejs=22
