"""Recording a search, and playing it back."""
