"""One model, in an admin site of its own."""
