"""The whole site in one file: made by hand or automatically, and brought back."""
