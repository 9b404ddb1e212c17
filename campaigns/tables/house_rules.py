"""What each ruleset's `house_rules` command shares. Its fields are columns of the campaign."""

from typing import Any

from campaigns.engine.lines import Line
from campaigns.engine.runner.forms import EditForm
from campaigns.engine.runner.play import Play


class HouseRulesBase(EditForm):
    heading = "House rules"
    lede = "Rolls already made, and cards already dealt, keep the reading that they had."

    def current(self) -> dict[str, Any]:
        return {name: getattr(self.state.campaign, name) for name in self.fields if name != "seen"}


def change_house_rules(play: Play, edits: dict[str, Any], form: type[EditForm]) -> None:
    if edits:
        play.update(play.campaign, **edits)
        play.state.sheets.clear()
        line = Line(
            play.seat.name, "changes the house rules", details=form.describe(edits), chore=True
        )
        play.log(line)
