"""The downtime part of the ruleset. Listing an activity here puts it in the order form and the scheduler."""

from typing import Annotated, Any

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


class DowntimeRules(Rules, frozen=True):
    common: Annotated[Common, about("Time and tables")]
    arena: Annotated[Arena, about(Arena.title)]
    training: Annotated[Training, about(Training.title)]
    militia: Annotated[Militia, about(Militia.title)]
    assassination: Annotated[Assassination, about(Assassination.title)]
    theft: Annotated[Theft, about(Theft.title)]
    racketeering: Annotated[Racketeering, about(Racketeering.title)]
    learning: Annotated[Learning, about(Learning.title)]
    research: Annotated[Research, about(Research.title)]
    congregation: Annotated[Recruiting, about(Recruiting.title)]
    ministering: Annotated[Ministering, about(Ministering.title)]
    project: Annotated[Project, about(Project.title)]

    def activity(self, key: str) -> Activity[Any]:
        found: Activity[Any] = getattr(self, key)
        return found

    @property
    def activities(self) -> dict[str, Activity[Any]]:
        return {key: part for key in self.__struct_fields__ if isinstance(part := getattr(self, key), Activity)}
