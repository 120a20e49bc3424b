"""The offline file: the bare page, with Python itself inside it.

site.py runs in the browser. The other modules make the file: `python -m` this package.
"""
