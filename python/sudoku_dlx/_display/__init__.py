"""Pictures and wording, made from the data that the core returns. Imported only when needed."""
