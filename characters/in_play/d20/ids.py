"""The types of Proscenium's ids, for what cards and other JSON columns hold."""

from typing import Annotated

from rules.typed_json import Number, id_of

ItemId = Annotated[Number, id_of("characters.item")]
SkillId = Annotated[Number, id_of("rules.skill")]
