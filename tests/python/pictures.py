import re
from base64 import b64decode


def pictures(value):
    """The SVG of each image in a value's notebook output."""
    found = re.findall(r'<img [^>]*src="data:image/svg\+xml;base64,(.*?)"', value._repr_html_())
    return [b64decode(data).decode() for data in found]
