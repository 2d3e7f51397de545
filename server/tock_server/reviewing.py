"""`tock-server review`: a record's pages, shared among the cores and given in order."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from functools import partial

from tock_protocol.errors import TockError
from tock_protocol.messages.failure import Failure
from tock_protocol.messages.review import Retry, ReviewPage
from tock_server.coach.review import page_of, review_of

_MOST_WORKERS = 8


def pages_of(content: bytes, retry: Retry | None) -> Iterator[ReviewPage | Failure]:
    if retry:
        yield page_of(content, retry)
        return
    try:
        pages = review_of(content).pages
    except TockError as error:
        yield Failure.of(error)
        return
    workers = min(pages, os.cpu_count() or 1, _MOST_WORKERS)
    # Ctrl-C is the parent's to answer.
    with multiprocessing.Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(partial(page_of, content), range(pages))
