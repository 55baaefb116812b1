"""saprfclib, an RFC client that shares no code with vsp, against the sandbox's gateway."""

import base64
import json
import os
import subprocess

import pytest
import saprfclib

VSP = os.environ["VSP_BIN"]


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    home = str(tmp_path_factory.mktemp("home"))
    folders = ["HOME", "USERPROFILE", "VSP_CONFIG_DIR", "VSP_DATA_DIR", "VSP_CACHE_DIR"]
    return dict.fromkeys(folders, home)


@pytest.fixture(scope="module")
def sandbox(environment):
    command = [VSP, "sandbox", "serve"]
    options = {"env": environment, "cwd": environment["HOME"]}
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as server:
        try:
            yield json.loads(server.stdout.readline())
        finally:
            server.kill()


def connect(sandbox, password):
    logon = {"client": sandbox["client"], "user": sandbox["user"], "passwd": password}
    port = sandbox["rfc_port"]
    return saprfclib.connect("127.0.0.1", "00", port=port, read_timeout=120, **logon)


@pytest.fixture
def connection(sandbox):
    opened = connect(sandbox, sandbox["password"])
    yield opened
    opened.close()


@pytest.fixture
def vsp(sandbox, environment):
    names = ["url", "user", "password"]
    logon = {f"SAP_{name.upper()}": sandbox[name] for name in names}
    options = {"env": environment | logon, "cwd": environment["HOME"]}

    def run(*arguments):
        command = [VSP, "rfc", *arguments, "--port", str(sandbox["rfc_port"])]
        return json.loads(subprocess.check_output(command, **options))

    return run


def test_stfc_connection_echoes_text(connection):
    result = connection.call("STFC_CONNECTION", REQUTEXT="Grüße aus 東京")
    assert result["ECHOTEXT"].rstrip() == "Grüße aus 東京"
    assert "Sysid: SBX" in result["RESPTEXT"]


def test_stfc_structure_computes_with_what_both_clients_send(connection, vsp):
    numbers = {"RFCFLOAT": 1.5, "RFCINT1": 7, "RFCINT2": -300, "RFCINT4": 123456789}
    typed = {"RFCHEX3": b"\x00\xff\x22", "RFCDATE": "20240229"}
    given = numbers | typed | {"RFCDATA1": "first"}
    result = connection.call("STFC_STRUCTURE", IMPORTSTRUCT=given, RFCTABLE=[given])
    sent, appended = result["RFCTABLE"]
    for echo in [result["ECHOSTRUCT"], sent]:
        assert {name: echo[name] for name in numbers} == numbers
        assert echo["RFCHEX3"] == typed["RFCHEX3"]
        assert str(echo["RFCDATE"]).replace("-", "") == "20240229"
        assert echo["RFCDATA1"].rstrip() == "first"

    arguments = json.dumps({"IMPORTSTRUCT": numbers})
    [ours] = vsp("call", "STFC_STRUCTURE", arguments)["RFCTABLE"]
    for name, value in numbers.items():
        assert appended[name] == ours[name] == value + 1
    assert appended["RFCHEX3"] == base64.b64decode(ours["RFCHEX3"])


# TFDIR is large enough to travel compressed.
@pytest.mark.parametrize("table", ["T000", "ZDEMO_CUSTOMER", "TFDIR"])
def test_rfc_read_table_gives_both_clients_the_same_rows(connection, vsp, table):
    result = connection.call("RFC_READ_TABLE", QUERY_TABLE=table)

    def cut(row, field):
        start = int(field["OFFSET"])
        return row["WA"][start : start + int(field["LENGTH"])].strip()

    rows = [
        {field["FIELDNAME"].strip(): cut(row, field) for field in result["FIELDS"]}
        for row in result["DATA"]
    ]
    assert len(rows) >= 2
    assert rows == vsp("read-table", table)


def test_rfc_read_table_takes_fields_and_a_condition(connection):
    result = connection.call(
        "RFC_READ_TABLE",
        QUERY_TABLE="ZDEMO_CUSTOMER",
        FIELDS=[{"FIELDNAME": "CITY"}],
        OPTIONS=[{"TEXT": "COUNTRY = 'DE'"}],
    )
    assert [row["WA"].rstrip() for row in result["DATA"]] == ["Köln", "Hamburg"]


def test_an_exception_leaves_the_connection_usable(connection):
    with pytest.raises(saprfclib.AbapApplicationError) as raised:
        connection.call("STFC_EXCEPTION")
    assert raised.value.key == "EXAMPLE"
    assert connection.call("Z_DOUBLE", N=21)["RESULT"] == 42


def test_a_wrong_password_is_refused(sandbox):
    with pytest.raises(ValueError, match="Name or password is incorrect"):
        connect(sandbox, "wrong")
