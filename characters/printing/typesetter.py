"""HTML into PDF, with the print stylesheets and nothing else from the disk or the network."""

import atexit
from functools import cache
from threading import Lock
from typing import Any

from django.conf import settings
from PIL import ImageFile

# Pango's font map cannot be used by two threads at once.
_fonts_in_use = Lock()


def typeset(html: str, stylesheet: str = "sheet.css") -> bytes:
    # Imported late: it takes about a second, and most processes never print.
    from weasyprint import HTML, URLFetcher

    # That import tells Pillow to accept pictures that are cut short, and so uploads too.
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    only_embedded = URLFetcher(allowed_protocols={"data"})
    with _fonts_in_use:
        pdf: bytes = HTML(string=html, url_fetcher=only_embedded).write_pdf(
            **_styles(stylesheet), pdf_tags=True
        )
    return pdf


@cache
def _styles(stylesheet: str) -> dict[str, Any]:
    """Fonts are read while Tenday's own CSS is parsed, so no document needs access to files."""
    from weasyprint import CSS, URLFetcher
    from weasyprint.text.fonts import FontConfiguration

    fonts = FontConfiguration()
    only_files = URLFetcher(allowed_protocols={"file"})
    folder = settings.BASE_DIR / "static" / "print"
    stylesheets = [
        CSS(filename=folder / name, font_config=fonts, url_fetcher=only_files)
        for name in ("fonts.css", stylesheet)
    ]
    return {"stylesheets": stylesheets, "font_config": fonts}


# The fonts' temporary folder can be removed only while Python's modules are still there.
atexit.register(_styles.cache_clear)
