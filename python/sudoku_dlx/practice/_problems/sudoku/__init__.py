"""Problems 36 and 37, whose cases are boards."""
