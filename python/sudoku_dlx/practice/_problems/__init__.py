"""Each problem: its cases, its oracle, its starter and its picture. `table.py` lists them."""
