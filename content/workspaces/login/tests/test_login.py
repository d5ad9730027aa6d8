from auth.login import login


def test_login_ignores_case():
    accepted = login("Reader@Example.com", "tea")
    assert accepted is True
