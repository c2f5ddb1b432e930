from journal.models.pages import Kind, Page, Version
from journal.models.references import Link, Picture

__all__ = ["Kind", "Link", "Page", "Picture", "Version"]
