def test_the_player_of_one_who_is_out_is_offered_no_task(table):
    def offered(person):
        return ["do/call_task/" in person.html(page) for page in ("", f"cast/{ines.pk}/")]

    ines = table.member("Ines")
    assert all(offered(table.ana))
    table.director.do("harm", members=ines, amount=99)
    assert not any(offered(table.ana))
    assert all(offered(table.director))
