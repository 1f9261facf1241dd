# The two ways of reading minesweeperd.env, of which compose.yaml extends one. No option is under
# `environment`, which would beat that file.
services:
  # A value is all that follows the =.
  raw:
    env_file:
      - defaults.env
      - path: minesweeperd.env
        required: false
        format: raw

  # For Compose before 2.30, which refuses `format`. A value with a $ needs single quotes.
  quoted:
    env_file:
      - defaults.env
      - path: minesweeperd.env
        required: false
