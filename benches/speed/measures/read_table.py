"""saprfclib's side of the measure rfc: read a table's rows, and print their number."""

import os
import sys

import saprfclib

# saprfclib refuses a reply of more than 7 MB.
PAGE = 25_000


def count_rows(table: str, port: int, most: int) -> int:
    logon = [os.environ[f"SAP_{name}"] for name in ["CLIENT", "USER", "PASSWORD"]]
    connection = saprfclib.connect("127.0.0.1", "00", *logon, port=port)
    count = 0
    for skip in range(0, most, PAGE):
        page = {"QUERY_TABLE": table, "ROWSKIPS": skip, "ROWCOUNT": PAGE}
        count += len(connection.call("RFC_READ_TABLE", **page)["DATA"])
    connection.close()
    return count


if __name__ == "__main__":
    print(count_rows(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
