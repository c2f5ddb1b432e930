class Refusal(Exception):
    """A request that the rules do not allow, worded for the person who made it.

    `field` names the input at fault, so that a form can show the message beside it.
    `links` lead to ways forward: each an address, by its label.
    """

    def __init__(
        self, message: str, *, field: str | None = None, links: dict[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.links = links or {}
