"""Reading and checking what describes a Variant."""
