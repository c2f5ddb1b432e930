# Tenday with Python, PostgreSQL and Pango, for a machine without apt or Homebrew.
# docs/installing.md says how to use it.
name: tenday
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python >=3.11,<3.14
  - postgresql 17.*
  - pango
  - harfbuzz
  - fonts-conda-forge
  - pip
  - pip:
      - .
