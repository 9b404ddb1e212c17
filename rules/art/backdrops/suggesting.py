"""The backdrop that a title suggests. It depends on the title alone, so it tells no more."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from rules.art.backdrops.terms import Backdrop, Drawing, Light, Weather
from rules.text import fold

Meaning = TypeVar("Meaning")

_DRAWINGS = {
    Drawing.STAGE: "stage theatre theater playhouse opera rehearsal curtain",
    Drawing.TAVERN: "tavern inn pub alehouse taproom bar saloon kitchen cottage house home cafe "
    "diner supper dinner brawl tankard flagon",
    Drawing.STREET: "street alley lane town village square rooftop slum quarter district",
    Drawing.MARKET: "market marketplace bazaar fair festival carnival stall shop shopping auction",
    Drawing.HARBOUR: "harbour harbor port dock quay wharf pier waterfront warehouse ferry",
    Drawing.CASTLE: "castle keep fort fortress citadel stronghold gate gatehouse tower siege "
    "rampart battlement",
    Drawing.HALL: "hall throne palace court courtroom manor mansion ball ballroom banquet feast "
    "council audience coronation masquerade",
    Drawing.TEMPLE: "temple shrine church chapel cathedral abbey monastery altar sanctum "
    "sanctuary ritual",
    Drawing.LIBRARY: "library archive study school academy college university museum bookshop "
    "office laboratory lab",
    Drawing.DUNGEON: "dungeon prison jail gaol cell cellar vault crypt catacomb sewer basement "
    "labyrinth",
    Drawing.GRAVEYARD: "graveyard grave cemetery churchyard tomb barrow funeral burial mausoleum",
    Drawing.RUIN: "ruin rubble wreckage",
    Drawing.ROAD: "road highway crossroad trail path journey field farm meadow plain moor hill "
    "mill windmill caravan",
    Drawing.BRIDGE: "bridge river ford crossing gorge ravine canal sluice weir",
    Drawing.FOREST: "forest wood woodland grove glade clearing thicket jungle tree orchard garden "
    "park hunt",
    Drawing.CAMP: "camp campfire campsite encampment tent bivouac",
    Drawing.MOUNTAINS: "mountain mount peak summit pass ridge glacier highland valley volcano",
    Drawing.CAVE: "cave cavern grotto mine tunnel lair den underground",
    Drawing.DESERT: "desert dune sand oasis pyramid wasteland",
    Drawing.SHORE: "shore beach coast cove bay cliff island isle lighthouse lake tide",
    Drawing.SHIP: "ship boat deck aboard voyage sea ocean galleon sail mutiny pirate",
    Drawing.CITY: "city downtown skyline skyscraper avenue motorway apartment hotel hospital "
    "precinct newsroom factory",
    Drawing.STATION: "station platform train railway terminus depot subway metro express",
    Drawing.MARSH: "marsh swamp bog fen mire bayou",
}
_LIGHTS = {
    Light.DAWN: "dawn sunrise daybreak morning breakfast",
    Light.DAY: "day daylight noon midday afternoon sunny",
    Light.DUSK: "dusk sunset sundown twilight evening nightfall",
    Light.NIGHT: "night midnight moon moonlight moonlit starlight dark darkness",
    Light.FIRELIGHT: "fire firelight flame burning ablaze blaze inferno hell volcano",
    Light.EERIE: "eerie haunted haunting ghost ghostly cursed curse witch undead dream nightmare",
}
_WEATHERS = {
    Weather.CLOUD: "cloud cloudy overcast",
    Weather.RAIN: "rain rainy drizzle downpour flood",
    Weather.STORM: "storm stormy thunder thunderstorm lightning tempest gale",
    Weather.SNOW: "snow snowy snowstorm blizzard winter midwinter frozen frost ice glacier",
    Weather.FOG: "fog foggy mist misty smoke smog",
}
# Where the title names no light. All others are seen at dusk.
_USUAL_LIGHT = {
    Light.DAWN: (Drawing.MOUNTAINS, Drawing.TEMPLE, Drawing.RUIN, Drawing.SHORE),
    Light.DAY: (Drawing.FOREST, Drawing.SHIP, Drawing.HALL, Drawing.ROAD),
    Light.NIGHT: (Drawing.TAVERN, Drawing.CAMP, Drawing.BRIDGE, Drawing.CAVE, Drawing.CITY),
    Light.EERIE: (Drawing.GRAVEYARD,),
}
# In English a phrase's last noun says what it is: a Forest Road is a road.
_PHRASE_ENDS = re.compile(r"\b(?:at|in|on|of|by|to|from|under|near|and)\b|[,:;(]")


def _index(words: Mapping[Meaning, str]) -> dict[str, Meaning]:
    """Each word, and its plural."""
    return {
        form: meaning
        for meaning, listed in words.items()
        for word in listed.split()
        for form in (word, _plural(word))
    }


def _plural(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "ch", "sh")) else f"{word}s"


_DRAWING_OF, _LIGHT_OF, _WEATHER_OF = _index(_DRAWINGS), _index(_LIGHTS), _index(_WEATHERS)


def _named(title: str, meanings: Mapping[str, Meaning]) -> Meaning | None:
    """What the last known word means, in the first phrase that has one."""
    for phrase in _PHRASE_ENDS.split(fold(title)):
        if known := [word for word in re.findall(r"\w+", phrase) if word in meanings]:
            return meanings[known[-1]]
    return None


def named_in(title: str) -> dict[str, str]:
    """The `drawing`, `light` and `weather` that its words ask for, where they ask for any."""
    terms = {
        "drawing": _named(title, _DRAWING_OF),
        "light": _named(title, _LIGHT_OF),
        "weather": _named(title, _WEATHER_OF),
    }
    return {part: term.value for part, term in terms.items() if term}


def _usual_light(drawing: Drawing) -> Light:
    return next((light for light, each in _USUAL_LIGHT.items() if drawing in each), Light.DUSK)


@lru_cache(maxsize=1024)
def suggested(title: str, drawing: str = "", light: str = "", weather: str = "") -> Backdrop:
    """Whatever was chosen stands, and the title gives the rest."""
    place = Drawing(drawing or _named(title, _DRAWING_OF) or Drawing.STAGE)
    return Backdrop(
        place,
        Light(light or _named(title, _LIGHT_OF) or _usual_light(place)),
        Weather(weather or _named(title, _WEATHER_OF) or Weather.CLEAR),
    )
