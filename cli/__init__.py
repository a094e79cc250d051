"""The command line, the file importers and the published page. No rules."""


def run() -> None:
    """The installed command."""
    import gc

    # Entries hold no cycles, so the collector would only slow the imports and long reads down.
    gc.disable()
    from plotledger.cli.main import main

    main()
