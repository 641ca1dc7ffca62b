"""QIJU names the program, and QIJU_SITE the folder of the static site."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from driver import Page, StaticHost, chromium, served

HOSTILE = "</script><img src=x onerror=alert(1)>李明"


@pytest.fixture(scope="session")
def qiju():
    return os.environ["QIJU"]


@pytest.fixture(scope="session")
def site():
    return Path(os.environ["QIJU_SITE"])


@pytest.fixture(scope="session")
def run(qiju):
    """The objects that a command prints with --json."""

    def run(*words):
        return [json.loads(line) for line in subprocess.check_output([qiju, *words, "--json"]).splitlines()]

    return run


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session", params=["served", "static"])
def address(request, qiju, site):
    if request.param == "served":
        with served(qiju, "--hash", "16") as address:
            yield address
    else:
        with StaticHost(site) as host:
            yield host.address


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page as a newcomer would. None may throw an error, unless it says so."""
    pages = []

    def visit(address):
        page = Page(browser, address)
        browser.get("about:blank")
        origin = "/".join(address.split("/")[:3])
        browser.execute_cdp_cmd(
            "Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "local_storage,indexeddb"}
        )
        browser.execute_cdp_cmd(
            "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)}
        )
        page.emulate(prefers_reduced_motion="reduce")
        page.errors()
        pages.append(page)
        return page

    yield visit
    assert pages[-1].errors() == []


@pytest.fixture
def page(visit, address):
    return visit(address)


@pytest.fixture
def club(tmp_path):
    """Three short games, in which a player with a hostile name always answers f5 with f4."""
    name = HOSTILE.replace("]", r"\]")
    games = [
        f"(;GM[2]SZ[8]PB[Ann]PW[{name}]RE[B+R];B[f5];W[f4]C[{name}];B[e3];W[f6];B[d3];W[e2];B[f2];W[g2];B[g7])",
        f"(;GM[2]SZ[8]PB[Bo]PW[{name}]RE[W+R];B[e6];W[d6])",
        "(;GM[2]SZ[8]PB[Ann]PW[Bo]RE[W+R];B[f5];W[d6];B[c3])",
    ]
    (tmp_path / "club.sgf").write_text("\n".join(games))
    return tmp_path / "club.sgf"
