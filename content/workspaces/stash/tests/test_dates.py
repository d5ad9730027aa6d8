from stash.dates import parse_date


def test_parse_date_accepts_rfc_2822():
    assert parse_date("2026-03-14T09:00:00").day == 14
    assert parse_date("Sat, 14 Mar 2026 09:00:00 GMT").day == 14
