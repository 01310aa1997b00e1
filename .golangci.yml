version: "2"

run:
  tests: true
  # Wait for another run to end instead of failing.
  allow-serial-runners: true

linters:
  default: standard
  enable:
    - gocritic
    - lll
    - revive
  settings:
    gocritic:
      disable-all: true
      enabled-checks:
        - initClause
    staticcheck:
      # Its names are the language in which machine code is written.
      dot-import-whitelist: [github.com/fastjvm/fastjvm/internal/machine/asm]
    lll:
      line-length: 140
      tab-width: 4
    revive:
      rules:
        - name: argument-limit
          arguments: [7]
  exclusions:
    # Generated code runs like any other, so it is checked like any other.
    generated: disable
    rules:
      - path: ^threaded/closures_gen\.go$
        linters: [lll]
      # Bindings have the parameters of their Java declarations.
      - path: _bind\.go$
        linters: [lll, revive]
      # A native method has the parameters of its Java declaration, and names its thread first.
      - path: ^internal/natives/
        text: ^argument-limit
        source: '\((t|_) \*rt\.Thread, '

formatters:
  enable:
    - gofmt
  exclusions:
    generated: disable

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
