"""The Markdown that the benchmarks print."""


def table(*rows):
    head, *body = ("| " + " | ".join(map(str, row)) + " |" for row in rows)
    print(head, "|---" * len(rows[0]) + "|", *body, "", sep="\n", flush=True)


def verdict(met):
    return "met" if met else "**missed**"


def judged(figure, most, digits=1):
    """In bold if it is over its limit."""
    return f"{figure:,.{digits}f}" if figure <= most else f"**{figure:,.{digits}f}**"
