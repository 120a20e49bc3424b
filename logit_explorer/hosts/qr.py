"""The QR code that Share shows."""

import io

import segno

LONGEST_TEXT = 4000


def svg(text: str) -> str:
    """The code's image, or nothing if the text is too long for one."""
    try:
        code = segno.make_qr(text[:LONGEST_TEXT], error="l")
    except segno.DataOverflowError:
        return ""
    image = io.BytesIO()
    code.save(image, kind="svg", light="white", omitsize=True)
    return image.getvalue().decode()
