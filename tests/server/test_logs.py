from logging import ERROR, INFO, makeLogRecord

from tock_server.logs import LINES_A_MINUTE, Ration


def test_a_flood_of_lines_is_cut_for_the_minute_and_hides_no_error():
    flood = [(INFO, 61, "Closed")] * (LINES_A_MINUTE * 2)
    lines = [*flood, (ERROR, 62, "Disk full"), (INFO, 120, "Announced")]
    records = [makeLogRecord({"levelno": n, "created": t, "msg": text}) for n, t, text in lines]
    kept = [record.getMessage() for record in filter(Ration().filter, records)]
    assert kept[LINES_A_MINUTE - 1 :] == [
        *("Closed", "This minute's other such lines are left out.", "Disk full", "Announced")
    ]
