"""A MediaWiki XML dump: its articles without their markup."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import ParseError

from neurosem_core.corpus.document import Document
from neurosem_core.corpus.readers.fields import place_label
from neurosem_core.corpus.readers.options import ReadOptions
from neurosem_core.corpus.readers.sources import Source
from neurosem_core.errors import NeurosemError

_ARTICLES = ("0",)
_REDIRECT = re.compile(r"\s*#\w+\s*:?\s*\[\[")  # The keyword differs by language.
_EMPHASIS_AND_HEADINGS = re.compile(r"'{2,}|={2,}")


def read_mediawiki(source: Source, options: ReadOptions) -> Iterator[Document]:
    from gensim.corpora.wikicorpus import extract_pages, filter_wiki

    label = place_label(source, options)
    with source.open() as stream:
        try:
            for title, markup, _ in extract_pages(stream, filter_namespaces=_ARTICLES):
                if markup and not _REDIRECT.match(markup):
                    yield Document(_EMPHASIS_AND_HEADINGS.sub("", filter_wiki(markup)), title or "", label)
        except ParseError as error:
            raise source.error(error.position[0], "the XML is damaged or cut off. Download the dump again.") from None
        except (ValueError, AttributeError):
            raise NeurosemError(
                f"{source.name} is not a MediaWiki dump of pages. Save other XML as plain text or JSON Lines."
            ) from None
