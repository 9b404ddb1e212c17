from itertools import combinations, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.d12.zones.layout import lay_out
from campaigns.d12.zones.making import MOST_ZONES


@st.composite
def maps(draw):
    count = draw(st.integers(2, MOST_ZONES))
    links = draw(st.sets(st.sampled_from(list(combinations(range(count), 2))), max_size=16))
    return count, tuple(sorted(links))


@given(maps())
@settings(max_examples=40, derandomize=True, deadline=None)
def test_no_zones_overlap_and_every_link_joins_its_two(chart):
    count, links = chart
    layout = lay_out(count, links)
    assert len(set(layout.spots)) == count
    assert all(s.lane < layout.lanes and s.rank < layout.ranks <= 6 for s in layout.spots)
    for link, route in zip(links, layout.routes, strict=True):
        crosses = route.shape not in ("along", "round")
        ends = {(route.rank, route.lane), (route.to, route.lane ^ crosses)}
        assert ends == {(layout.spots[zone].rank, layout.spots[zone].lane) for zone in link}
        # A straight link between Zones that are not next to each other would pass behind a third.
        assert route.shape != "along" or route.to - route.rank == 1
        assert bool(route.depth) == (route.shape == "round")


def test_a_short_line_is_straight():
    layout = lay_out(3, ((0, 1), (1, 2)))
    assert (layout.lanes, [route.shape for route in layout.routes]) == (1, ["along", "along"])


def test_lines_and_rings_need_no_detour():
    for count in range(3, MOST_ZONES + 1):
        line = tuple(pairwise(range(count)))
        for links in (line, (*line, (0, count - 1))):
            assert all(route.to - route.rank <= 1 for route in lay_out(count, links).routes)
