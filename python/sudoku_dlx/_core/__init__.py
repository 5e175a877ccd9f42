"""What every feature shares: types, errors, pickling, progress and wording."""
