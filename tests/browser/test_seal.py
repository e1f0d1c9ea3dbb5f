from screen import choose, click, go, query, sentence

from benchmarks.serving import settle


def test_a_test_set_once_opened_is_not_offered_again_after_back_or_a_reload(view):
    page = view("compare?entries=L2&entries=Dropout&runs=3&epochs=20", reuse=False)
    notice = page.locator("p.commit")
    notice.get_by_text("Dropout").click()
    settle(page)
    choose(page, "Judge by", "Error")
    assert "opened before" in notice.inner_text() and "You chose" not in sentence(page)
    for step in (page.go_back, page.reload):
        step()
        settle(page)
        assert "commit" not in query(page) and notice.locator("a").all_inner_texts() == ["Draw fresh data"]
    click(page, "Draw fresh data")
    assert query(page)["seed"] == "1" and "is sealed" in notice.inner_text()
    go(page, "compare?runs=3&epochs=20&lr=10&seed=1")
    assert page.get_by_text("Training diverged").count() and not notice.count()
