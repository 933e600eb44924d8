import gc

from unstencil.memory import without_collections


def test_collections_pause_and_go_on():
    with without_collections():
        with without_collections():
            pass
        assert not gc.isenabled()
    assert gc.isenabled()


def test_a_step_that_begins_as_another_threads_ends_leaves_the_collector_on(monkeypatch):
    is_enabled = gc.isenabled

    def asked_just_before_the_other_ends():
        gc.enable()
        return False

    monkeypatch.setattr(gc, "isenabled", asked_just_before_the_other_ends)
    with without_collections():
        pass
    was_left_on = is_enabled()
    gc.enable()
    assert was_left_on
