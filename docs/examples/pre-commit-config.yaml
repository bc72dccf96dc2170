# Add this to .pre-commit-config.yaml. It needs includelens on PATH, and a configured build.
repos:
  - repo: local
    hooks:
      - id: includelens
        name: No new include findings
        language: system
        entry: includelens check --base HEAD
        pass_filenames: false
        # A deleted header breaks includes too, and pre-commit does not count it as a change.
        always_run: true
