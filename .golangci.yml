version: "2"
run:
  timeout: 15m
  allow-serial-runners: true
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
  settings:
    depguard:
      rules:
        # The application rests on the engine, and the engine, tests included, on nothing else of ours.
        engine:
          files: ["${base-path}/engine/**"]
          list-mode: lax
          allow: [github.com/yarnlab/yarnlab/engine]
          deny:
            - pkg: github.com/yarnlab/yarnlab
              desc: the engine imports nothing of ours from outside engine/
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
