extends:
  - recommended-strict
rules:
  # The page and the probes have no error of their own; `default` covers what any request may get.
  operation-4xx-response: off
