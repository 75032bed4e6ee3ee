"""Files of hands, for ``check``, ``analyze`` and ``score``.

``formats`` picks a reader, which gives blocks of ``Rows``. ``columns`` turns a block into a
``Sheet`` of hands and options, the command answers that, and ``answering`` sends it to ``writers``.
"""
