post_hooks: []
content_type_overrides:
  "application/openmetrics-text; version=1.0.0; charset=utf-8": text/plain
