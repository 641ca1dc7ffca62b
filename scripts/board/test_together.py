from driver import Page, chromium, served


def test_two_devices_play_each_other(visit, qiju):
    with served(qiju, "--lan", "--game", "tic-tac-toe", "--hash", "16") as address, chromium() as other:
        teacher, pupil = visit(address), Page(other, address)
        pupil.emulate(360, 740)
        teacher.open()
        teacher.press("invite")
        assert teacher.find(".invitation a").text.endswith(address.split(":")[2])
        assert teacher.script("return document.querySelector('.invitation img').decode().then(() => true)")
        teacher.press("offer")
        teacher.reads(".news", "Table 1: waiting")
        pupil.open("#together")
        pupil.reads(".records", "Join as White")
        pupil.press("room")
        for ply, move in enumerate(["a1", "a2", "b1", "b2", "c1"]):
            if ply == 3:
                pupil.reload()
            (pupil if ply % 2 else teacher).play(move, ply)
        for page in (teacher, pupil):
            page.reads(".result", "Black won: figure made")
        pupil.press("play-again")
        teacher.reads(".result", "White would like")
        teacher.press("play-again")
        teacher.reaches(0, ".open")
        pupil.open("#play?game=tiger")
        pupil.play("c5-c4", 0)
        pupil.reaches(2, ".open")
        assert pupil.errors() == []
        teacher.browser.get("about:blank")
