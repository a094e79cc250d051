def test_prior_rolls_count_toward_the_mean_but_have_no_faces(gm):
    gm.script("character add A --player P --prior-rolls 3:300\nroll A 1 10 11 100")
    found = gm.json("dice P")
    assert gm.dice() == {"P": (7, 422)}
    assert found["histogram"] == [2, 1, 0, 0, 0, 0, 0, 0, 0, 1]
    assert "The faces of 3 prior rolls" in gm("dice P")
