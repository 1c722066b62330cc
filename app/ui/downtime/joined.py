"""A form that may be part of an advance's undo step."""

from typing import TypeVar

from msgspec import Struct

from app.ui.widgets.dialog import FormDialog

S = TypeVar("S", bound=Struct)


class JoinedForm(FormDialog[S]):
    join: int | None = None

    def submit(self, overrule: bool) -> None:
        if action := self.action():
            self.desk.run(action, overrule=overrule, join=self.join, on_done=self.finish, on_refusal=self.refuse)
        else:
            self.fit()
