"""The built-in activities. One that is listed here is in House rules, the order form and the scheduler."""

from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from msgspec import defstruct

from rules.downtime.activity import Activity
from rules.downtime.arena import Arena
from rules.downtime.assassination import Assassination
from rules.downtime.common import Common
from rules.downtime.congregation import Recruiting
from rules.downtime.learning import Learning
from rules.downtime.militia import Militia
from rules.downtime.ministering import Ministering
from rules.downtime.project import Project
from rules.downtime.racketeering import Racketeering
from rules.downtime.research import Research
from rules.downtime.theft import Theft
from rules.downtime.training import Training
from rules.fields import Rules, about

A = TypeVar("A", bound=Activity[Any])
BUILT_IN: tuple[type[Activity[Any]], ...] = (
    Arena, Training, Militia, Assassination, Theft, Racketeering, Learning, Research, Recruiting, Ministering, Project,
)  # fmt: skip


class _SharedTerms(Rules, frozen=True):
    common: Annotated[Common, about("Time and tables")]

    def of(self, activity: type[A]) -> A:
        terms: A = getattr(self, activity.key)
        return terms


if TYPE_CHECKING:
    DowntimeRules = _SharedTerms
else:  # Each activity's figures are a section of the house rules, under its key.
    _SECTIONS = [(activity.key, Annotated[activity, about(activity.title)]) for activity in BUILT_IN]
    DowntimeRules = defstruct("DowntimeRules", _SECTIONS, bases=(_SharedTerms,), frozen=True, module=__name__)


def built_in(terms: DowntimeRules) -> dict[str, Activity[Any]]:
    return {activity.key: terms.of(activity) for activity in BUILT_IN}
