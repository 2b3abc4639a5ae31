# Both need the winnow command on PATH. Each uses every core itself, so it runs once.
- id: winnow
  name: winnow scan
  description: Fails if a document holds noise.
  entry: winnow scan
  language: system
  files: (?i)\.(txt|md|markdown)$
  exclude: &not_prose (?i)(^|/)(CMakeLists|robots|[^/]*(requirements|constraints)[^/]*)\.txt$
  require_serial: true
- id: winnow-clean
  name: winnow clean
  description: Removes the noise, and fails so that you can look at the change.
  entry: winnow clean --write
  language: system
  files: (?i)\.(txt|md|markdown)$
  exclude: *not_prose
  require_serial: true
