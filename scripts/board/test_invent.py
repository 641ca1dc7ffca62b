def rewrite(page, old, new):
    script = """const area = document.querySelector("textarea");
        area.value = area.value.replace(arguments[0], arguments[1]);
        area.dispatchEvent(new Event("input"));
        return area.value"""
    return page.script(script, old, new)


def test_a_game_is_edited_mended_and_played(page):
    page.open("#invent")
    page.choose("model", "wolves")
    page.reads(".rules", "three wolves")
    text = rewrite(page, "b5..d5", "f9")
    line = 1 + text[: text.index("f9")].count("\n")
    page.reads(".news.bad", f"line {line}: f9 is on no line")
    assert page.texts(".faulty") == [str(line)]
    page.reload()
    page.reads(".news.bad", "f9")
    rewrite(page, "f9", "a5..e5")
    rewrite(page, '"Wolves",', '"<i>Pack</i>",')
    page.reads(".rules", "starts with 5 men")
    page.press("play-it")
    page.reads(".seats", "<i>Pack</i>5")
    page.play("a5-a3", 0)
    page.reaches(2, ".open")
    page.open("#games")
    assert page.texts(".shelves h2")[0] == "Your own games"
