import numpy as np
import pandas as pd
import pytest
from visit import Visit

from reglab.core.limits import Refusal
from reglab.pages import open_link
from reglab.pages.contents import PAGES
from reglab.pages.your_data import course
from reglab.ui.steps.lectures import read_lecture

LINK = "your_data?table=houses+%282027%29&target=price&predictors=area&predictors=age&lam=0"


def houses(slope=3):
    area, age, rooms = np.random.default_rng(0).uniform(1, 9, (3, 60))
    return pd.DataFrame({"price": slope * area - age, "area": area, "age": age, "rooms": rooms})


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "tables"
    folder.mkdir()
    houses().to_csv(folder / "houses (2027).csv", index=False)
    monkeypatch.setenv("REGLAB_TABLES", str(folder))
    return folder


def offered():
    return Visit("your_data").controls["table"]["options"]


def test_a_link_names_a_table_its_target_and_its_predictors(folder):
    shown, visit = open_link(LINK), Visit.of(LINK)
    fit = shown.readouts["No penalty (λ = 0)"]
    assert fit["Test R²"] == pytest.approx(1) and fit["Non-zero weights"] == 2
    assert (
        not visit.ignored and not visit.page.is_private and open_link(shown.link).sentence == shown.sentence
    )
    assert "houses (2027): 60 rows" in visit.page.above and str(folder) not in shown.link


def test_a_file_is_read_once_until_it_changes(folder, monkeypatch):
    names, read = [], course.read
    monkeypatch.setattr(course, "read", lambda data, name: names.append(name) or read(data, name))
    (folder / "unused.csv").write_text("a,b\n1,2\n")
    before = open_link(LINK).readouts["Ridge"]["Mean |w|"]
    open_link(f"{LINK}&seed=1")
    assert names == ["houses (2027).csv"]
    houses(slope=3000).to_csv(folder / "houses (2027).csv", index=False)
    assert open_link(LINK).readouts["Ridge"]["Mean |w|"] > 100 * before


def test_names_are_never_shared(folder):
    for name in ["a.csv", "a.xlsx", "Breast cancer.csv", "Your own.csv", ".hidden", "~$a.xlsx"]:
        (folder / name).touch()
    (folder / "older").mkdir()
    assert offered()[:5] == ["Breast cancer.csv", "Your own.csv", "a.csv", "a.xlsx", "houses (2027)"]
    assert offered()[5] == "Diabetes example"


@pytest.mark.parametrize("name", ["flats", "../beside", "../beside.csv", "{folder}/houses (2027).csv"])
def test_a_table_that_the_server_lacks_is_refused_and_stays_in_the_link(folder, name):
    houses().to_csv(folder.parent / "beside.csv")
    name = name.format(folder=folder)
    visit = Visit("your_data", table=name)
    assert visit.refusal.startswith("This server has no table named")
    assert visit.panel.fields[0].in_link == [name]


def test_a_lecture_may_name_only_the_tables_that_are_there(folder, monkeypatch):
    markdown = f"## Prices\n\n[Show]({LINK})\n"
    assert read_lecture(markdown, PAGES, "week").steps[0].link["target"] == ["price"]
    monkeypatch.delenv("REGLAB_TABLES")
    with pytest.raises(Refusal, match=r"line 3.*houses \(2027\)"):
        read_lecture(markdown, PAGES, "week")


@pytest.mark.parametrize(("size", "cause"), [(0, "empty"), (60_000_000, "larger than 50 MB")])
def test_a_file_that_cannot_be_read_says_why(folder, size, cause):
    with (folder / "bad.csv").open("wb") as file:
        file.truncate(size)
    with pytest.raises(ValueError, match=f'The course table "bad" cannot be read. .*{cause}'):
        open_link("your_data?table=bad")


def test_a_code_for_a_gap_is_pointed_out(folder):
    table = houses()
    table.loc[:4, "age"] = -999
    table.to_csv(folder / "coded.csv", index=False)
    assert "−999 in &quot;age&quot; may stand for a gap" in Visit("your_data", table="coded").page.above


def test_a_folder_that_is_not_there_is_reported(folder, monkeypatch):
    monkeypatch.setenv("REGLAB_TABLES", str(folder / "typo"))
    problem = Visit("your_data").page.problem
    assert "REGLAB_TABLES" in problem and "No such file" in problem and str(folder) not in problem
