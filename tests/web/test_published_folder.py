import os
import shutil
from pathlib import Path

import pytest

from tests.published import dead_links, everything, files
from tests.running import GM, unix_only


def inodes():
    return {each: each.lstat().st_ino for each in Path("site").rglob("*")}


def test_no_file_holds_a_score(sample):
    sample("publish site")
    assert not any(each in everything() for each in (b'"salt"', b'"ballots"', b'"producer":['))
    export = GM("site/players.ledger")("export -")
    assert Path("site/players.jsonl").read_text("utf-8") == export


def test_only_stale_files_that_it_wrote_are_cleared_away(sample):
    sample("publish site")
    mine = ["site/notes.txt", "site/pages/mine.html", "site/pages/days-2026-03-02.html"]
    for name in mine:
        Path(name).write_text("Mine")
    shutil.copy("site/pages/months-2026-03.html", "site/pages/kept.html")
    for folder in "site", "fresh":
        sample(f"publish {folder} --as-of 2026-01")
    extra = {*files()} - {Path("site", each.relative_to("fresh")) for each in files("fresh")}
    assert extra == set(map(Path, [*mine, "site/pages/kept.html"]))


def test_a_record_cannot_reach_outside_the_site(gm):
    gm("publish site")
    record = Path("site/pages/published.txt")
    line = next(each for each in record.read_text().splitlines() if each.endswith(" check.html"))
    shutil.copy("site/check.html", "outside.html")
    record.write_text(record.read_text() + line.replace("check.html", "../outside.html\n"))
    gm("publish site")
    assert Path("outside.html").exists()


def test_a_past_months_files_stay_as_they_are(sample):
    sample("publish site")
    before = inodes()
    sample("roll Nova 5 --on 2026-03-20")
    sample("publish site")
    same = {path.name for path, inode in inodes().items() if before.get(path) == inode}
    assert {"days-2026-01-24.html", "months-2026-02.html"} <= same
    assert not {"index.html", "months-2026-03.html"} & same


@pytest.mark.parametrize("put", [shutil.copy, os.link, lambda old, new: Path(new).symlink_to(old)])
def test_a_campaigns_own_ledger_is_never_replaced(gm, put):
    put(gm.location, "players.ledger")
    assert "Choose another folder" in gm.refused("publish .")
    assert not Path("index.html").exists()


@pytest.mark.parametrize(
    "name", ["index.html", "players.ledger", "pages/months.html", "pages/published.txt"]
)
@pytest.mark.parametrize("change", ["written by hand", "edited", "a folder", "a broken link"])
def test_a_file_that_publish_did_not_write_is_never_replaced(gm, name, change):
    gm("publish site")
    gm("character add A --player P")
    path = Path("site", name)
    edited = b"Mine" + path.read_bytes()
    path.unlink()
    if change == "a folder":
        path.mkdir()
    elif change == "a broken link":
        path.symlink_to("elsewhere")
    else:
        path.write_bytes(edited if change == "edited" else b"<h1>Our plotledger campaign</h1>")
    before = inodes()
    assert f"{path} is not as it was published" in gm.refused("publish site")
    assert inodes() == before


def test_a_site_is_known_from_the_first_release_and_with_windows_line_endings(gm):
    first = Path("site/index.html")
    first.parent.mkdir()
    shutil.copyfile(Path(__file__).parents[1] / "format1/index.html", first)
    gm("publish site")
    for path in first, Path("site/pages/published.txt"):
        path.write_text(path.read_text("utf-8"), "utf-8", newline="\r\n")
    gm("character add Ash --player P")
    gm("publish site")
    assert "Ash" in first.read_text("utf-8")


def test_publishing_that_was_cut_off_is_finished_by_the_next(sample, monkeypatch):
    sample("publish site")
    sample("character rename Nova Supernova --on 2026-03-20")
    replace, moved = Path.replace, []

    def failing(path, target):
        moved.append(path)
        if len(moved) == 20:
            raise OSError(28, "No space left on device")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", failing)
    assert "No space left" in sample.refused("publish site")
    sample("character rename Supernova Quasar --on 2026-03-21")
    sample("publish site")
    assert "Quasar" in Path("site/pages/months-2026-01.html").read_text("utf-8")
    assert dead_links() == [] and not [*Path("site").glob(".*")]


@unix_only
def test_a_web_server_can_read_every_file_whatever_the_umask(gm):
    umask = os.umask(0o077)
    try:
        gm("publish site")
    finally:
        os.umask(umask)
    assert all(path.stat().st_mode & 0o004 for path in Path("site").rglob("*"))
