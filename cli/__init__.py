"""Click's syntax and the terminal. No rules, and no sentence that a page would also need."""


def run() -> None:
    """The installed command."""
    import gc

    # Entries hold no cycles, so the collector would only slow the imports and long reads down.
    gc.disable()
    from plotledger.cli.main import main

    main()
