version: "2"

run:
  tests: true
  # Wait for another run to end instead of failing.
  allow-serial-runners: true

linters:
  default: standard
  exclusions:
    # Generated code runs like any other, so it is checked like any other.
    generated: disable

formatters:
  enable:
    - gofmt
  exclusions:
    generated: disable

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
