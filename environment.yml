name: gdlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.15
  - pip
  # The libraries come from pyproject.toml, since conda-forge's builds can trail a new Python.
  - pip:
      - .
