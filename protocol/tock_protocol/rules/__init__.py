"""Rule sets as data: what people ask for, and what that resolves to."""
