"""The kit that weapons, props and people are made with: shapes become painted parts, which are baked."""
