"""The tasks of the thesis's chapter 4, which ask whether predicted scans make good word representations."""
