"""saprfclib's side of the measure rfc: read a table, and print the number of rows."""

import os
import sys

import saprfclib


def count_rows(table: str, port: int) -> int:
    logon = [os.environ[f"SAP_{name}"] for name in ["CLIENT", "USER", "PASSWORD"]]
    connection = saprfclib.connect("127.0.0.1", "00", *logon, port=port)
    try:
        return len(connection.call("RFC_READ_TABLE", QUERY_TABLE=table)["DATA"])
    finally:
        connection.close()


if __name__ == "__main__":
    print(count_rows(sys.argv[1], int(sys.argv[2])))
