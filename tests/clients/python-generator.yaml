# Only JSON answers are parsed; the other formats come back as bytes.
post_hooks: []
