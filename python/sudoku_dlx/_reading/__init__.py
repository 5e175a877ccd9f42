"""Opening a file for the core, which reads it."""
