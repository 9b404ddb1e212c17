def test_a_pasted_override_is_dropped_from_a_name(table):
    table.director.do("add_lead", name="\u202bדנה\u202c \u202eAsh")
    assert table.member("דנה Ash")
