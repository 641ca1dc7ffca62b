"""What only the static site has to do."""

from driver import StaticHost


def test_a_folk_game_needs_under_a_mebibyte_and_then_no_network(visit, site):
    folk = [path for path in site.glob("*.weights") if "othello" not in path.name]
    largest = max(path.stat().st_size for path in folk)
    with StaticHost(site) as host:
        page = visit(host.address)
        page.open()
        page.click("[href='#play?game=wolves']")
        page.play("b5-b3", 0)
        page.reaches(2, ".open")
        # The rest of the engine comes by itself, later.
        sent = [(name, size) for name, size in host.sent if name != "whole.packed"]
        assert [name for name, _ in sent if name.endswith((".weights", ".book"))] == ["wolves.weights"]
        assert largest + sum(size for name, size in sent if name != "wolves.weights") < 1 << 20
        page.wait("the rest", lambda: any(name == "whole.packed" for name, _ in host.sent))
        page.press("save")
        page.press("sgf")
    page.open("#play?game=wolves")
    page.press("undo")
    page.play("c5-c3", 0)
    page.reaches(2, ".open")
    assert page.all(".toast") == []
    page.open("#study?game=wolves")
    page.press("open")
    page.find("[name=pasted]").send_keys("d5-d3")
    page.press("read-pasted")
    page.reads(".move-list", "d5-d3")
    page.open("#play?game=tiger&side=1")
    page.reads(".toast", "plays weakly")
    page.reaches(1, ".open")


def test_the_search_has_the_native_signature_in_every_game(visit, site, run):
    with StaticHost(site) as host:
        page = visit(host.address)
        page.open()
        for native in run("bench", "--nodes", "30000")[:-1]:
            line = {"game": {"id": native["game"]}, "start": None, "moves": []}
            found = page.job("bench", {"line": line, "nodes": 30000})
            assert (native["game"], found["nodes"], found["cpu"]) == (
                native["game"],
                native["nodes"],
                "simd128",
            )
