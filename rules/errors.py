class Refusal(Exception):
    """A request that the rules do not allow, worded for the person who made it.

    `field` names the input at fault, so that a form can show the message beside it.
    """

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
