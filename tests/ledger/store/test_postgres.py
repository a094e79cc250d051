import re
import secrets
import socket

import pytest

from tests.running import GM
from tests.voting import seat, turnout

psycopg = pytest.importorskip("psycopg", reason="the postgres extra is not installed")


def test_one_database_holds_several_campaigns(postgres):
    first, second = GM(postgres).sample(), GM(f"{postgres}-2&sslmode=prefer").start("plops")
    assert [each.json("verify")["entries"] for each in (first, second)] == [90, 1]


def test_a_select_only_role_can_audit_but_not_write(postgres):
    seal, role = GM(postgres).sample().json("verify")["seal"], f"auditor_{secrets.token_hex(4)}"
    with psycopg.connect(postgres.partition("?")[0]) as connection:
        connection.execute(
            f"CREATE ROLE {role} LOGIN PASSWORD 'hush'; GRANT SELECT ON plotledger_entries TO "
            f"{role}"
        )
    auditor = GM(re.sub(r"//[^@]*@", f"//{role}:hush@", postgres))
    assert auditor.json(f"verify --seal {seal}")["ok"]
    assert auditor.json("explain Nova 2026-01")["total"] == 12
    assert "permission denied" in auditor.refused("roll Nova 5")


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_in_any_encoding_holds_any_name(postgres, encoding):
    server, name = postgres.partition("?")[0], f"scratch_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(
            f"CREATE DATABASE {name} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0"
        )
        try:
            gm = GM(f"{server.rpartition('/')[0]}/{name}?campaign=fähre").sample()
            gm("character add Ωmega --player P")
            assert (gm.json("verify")["entries"], gm.standings()["Ωmega"]) == (91, (0, 0))
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def test_a_wrong_database_is_named_as_such(postgres):
    assert "does not exist" in GM(postgres.replace("?", "_missing?")).refused("standings")


@pytest.mark.parametrize("password", ["hunter2", "hun%ter2", "hun@ter2", "12/ter2", "hun ter2"])
def test_a_server_that_is_down_gets_one_message_without_the_password(password):
    with socket.socket() as unused:
        # Bound but not listening, so nobody else has this port.
        unused.bind(("127.0.0.1", 0))
        port = unused.getsockname()[1]
        url = f"postgresql://gm:{password}@127.0.0.1:{port}/games"
        message = GM(url).refused("standings")
    assert message.count("\n") == 1
    assert "ter2" not in message
    assert "refused" in message or "not a PostgreSQL URL" in message


def test_a_writer_needs_no_new_grant_for_the_box_and_an_auditor_cannot_see_it(postgres):
    seat(GM(postgres).start())("rate Nova --peer 1,2,3 --by Ben")
    urls = []
    for rights in "SELECT, INSERT ON plotledger_entries", "SELECT ON ALL TABLES IN SCHEMA public":
        role = f"role_{secrets.token_hex(4)}"
        with psycopg.connect(postgres.partition("?")[0]) as connection:
            connection.execute(
                f"CREATE ROLE {role} LOGIN PASSWORD 'hush'; GRANT {rights} TO {role}"
            )
        urls.append(re.sub(r"//[^@]*@", f"//{role}:hush@", postgres))
    writer, auditor = map(GM, urls)
    writer("rate Zed --peer 1,2,3 --by Ben")
    with psycopg.connect(auditor.location.partition("?")[0]) as connection:
        for table in "plotledger_box", "plotledger_register", "plotledger_seats":
            assert connection.execute(f"SELECT * FROM {table}").fetchall() == []
    assert "Only someone who can write" in auditor.refused("box show")
    assert '"box":' in writer("export -")
    assert "its backup would lack them" in auditor.refused("export backup.jsonl")
    assert "Nova" in auditor("export - --format csv")


def test_a_database_from_before_the_box_gains_its_tables_when_it_needs_them(postgres):
    server, name = postgres.partition("?")[0], f"scratch_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            gm = seat(GM(f"{server.rpartition('/')[0]}/{name}").start())
            with psycopg.connect(gm.location) as old:
                old.execute("DROP TABLE plotledger_box, plotledger_register, plotledger_seats")
            gm("rate Nova --producer 3,3,3")
            gm("rate Nova --peer 1,2,3 --by Ben")
            assert turnout(gm)[0] == ["Producer", "Ben"]
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
