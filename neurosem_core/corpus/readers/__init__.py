"""Documents from the files that users have: text, JSON Lines, CSV, TSV and MediaWiki dumps, packed or not."""

from neurosem_core.corpus.readers.documents import read_documents
from neurosem_core.corpus.readers.listing import list_files
from neurosem_core.corpus.readers.options import ReadOptions

__all__ = ["ReadOptions", "list_files", "read_documents"]
