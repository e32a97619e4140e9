version: "2"
run:
  timeout: 15m
  allow-serial-runners: true
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
  settings:
    staticcheck:
      dot-import-whitelist: [maragu.dev/gomponents, maragu.dev/gomponents/html]
    revive:
      enable-default-rules: true
      rules:
        - name: dot-imports
          arguments:
            - allowedPackages: [maragu.dev/gomponents, maragu.dev/gomponents/html]
  exclusions:
    presets: [std-error-handling]
    rules:
      # Only the public packages must document every name.
      - path: (^|/)(internal|conformance|wasm|cmd)/
        linters: [revive]
        text: "^exported: "
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
