import csv
import io
import random

import pytest

from ddcore.figures.vega.data.embedding import embed
from ddcore.problems import BuildError
from tests.drawing import compiled, drawn, texts


def read_table(text, **types):
    """As a chart does that reads these columns as these types, or else shows them all."""
    tips = [{"field": name, "type": kind} for name, kind in types.items()]
    mark = {"type": "point"} | ({} if tips else {"tooltip": {"content": "data"}})
    spec = {"data": {"url": "t.csv"}, "mark": mark, "encoding": {"tooltip": tips} if tips else {}}
    [rows] = embed([spec], {"t.csv": text})[0].values()
    return rows


Q, N, T = "quantitative", "nominal", "temporal"
ROWS = [{"k": 1, "error": 0.5}, {"k": 2, "error": 1234.25}]


@pytest.mark.parametrize(
    "text",
    [
        "k,error\n1,0.5\n2,1234.25",
        "\ufeffk,error\r\n1,.5\r\n2,1.23425E3\r\n",
        "k,error\r1,0.5\r2,1234.25\r",
        "k;error\n1;0,5\n2;1.234,25\n",
        "sep=;\nk;error\n1;0,5\n2;1\u202f234,25\n",
        "k\terror\n1\t0,5\n2\t1234,25\n",
        "k|error\n1|0.5\n2|1'234.25\n",
        'k,error\n1,$0.50\n2,"$1,234.25"\n',
        ' k , "error" \n\n 1 , "0.5" \n,\n2,1234.25\n\n',
        "k,error,,\n1,0.5,,\n2,1234.25,,\n",
        "Results,\n\nk,error\n1,0.5\n2,1234.25\n",
        "# seed 0; run 2\nk,error\n-,(mm)\n1,0.5\n# slow\n2,1234.25\n",
    ],
)
def test_a_table_as_saved_reads_like_a_clean_one(text):
    rows = read_table(text, k=Q, error=Q)
    assert rows == ROWS
    assert type(rows[0]["k"]) is int


@pytest.mark.parametrize(
    ("kind", "cells", "expected"),
    [
        (Q, ["1", "NA", "n/a", "-", "#DIV/0!", "inf", "−2"], [1, *[None] * 5, -2]),
        (Q, ["1,234", "1,234,567"], [1234, 1234567]),
        (Q, ["1,234", "0,5"], [1.234, 0.5]),
        (Q, ["1.234", "2"], [1.234, 2]),
        (Q, ["12%", "(3)", "007"], [12, -3, 7]),
        (N, ["08001", "75001"], ["08001", "75001"]),
        (N, ["12345678901234567890", "1"], ["12345678901234567890", "1"]),
        (N, ["1", "2", "3", "X"], ["1", "2", "3", "X"]),
        (N, ["None", "L2", "NA", "null", "-", ""], ["None", "L2", "NA", "null", "-", None]),
        (N, ["3.9", "3.10", "3.1"], ["3.9", "3.10", "3.1"]),
        (N, ["1e3", "1000", "12%", "$5"], ["1e3", "1000", "12%", "$5"]),
        (N, ["TRUE", "True"], ["TRUE", "True"]),
        (N, ["01/02/2024", "1-2"], ["01/02/2024", "1-2"]),
        (N, ["10", "9", "2.5"], [10, 9, 2.5]),
        (None, ["TRUE", "false"], [True, False]),
        (None, ["08001", "75001"], ["08001", "75001"]),
        (T, ["01/02/2024", "13/02/2024"], ["2024-02-01T00:00:00", "2024-02-13T00:00:00"]),
        (T, ["1/2/2024 2:30 PM", "1/13/2024"], ["2024-01-02T14:30:00", "2024-01-13T00:00:00"]),
        (T, ["01.02.2024", "Mar 3, 2024"], ["2024-02-01T00:00:00", "2024-03-03T00:00:00"]),
        (T, ["2024-03-01 09:00:00+0100", "NA"], ["2024-03-01T09:00:00", None]),
        (T, ["2024-03", "Apr 2024"], ["2024-03-01T00:00:00", "2024-04-01T00:00:00"]),
        (T, ["2019", "2020"], ["2019-01-01T00:00:00", "2020-01-01T00:00:00"]),
        (T, ["20240314"], ["2024-03-14T00:00:00"]),
    ],
)
def test_a_column_has_the_type_that_its_chart_reads(kind, cells, expected):
    text = "id,x\n" + "".join(f'a,"{cell}"\n' for cell in cells)
    assert [row["x"] for row in read_table(text, **({"x": kind} if kind else {}))] == expected


def chart(mark, **encoding):
    return {"data": {"url": "t.csv"}, "mark": mark, "encoding": encoding}


@pytest.mark.parametrize(
    "labels", [["3.9", "4.10", "10.0"], ["$5", "$40", "$100"], ["13/01/2024", "01/02/2024"]]
)
def test_categories_as_typed_still_come_in_the_order_of_their_values(labels):
    files = {"t.csv": "c,v\n" + "".join(f"{label},1\n" for label in reversed(labels))}
    assert texts(drawn(chart("tick", x={"field": "c", "type": N}), files=files))[:-1] == labels


@pytest.mark.parametrize(
    "last", ["Total,3", "TOTAL,3", "Grand total,3.00", "Average,1.5", "N Total,3"]
)
def test_a_row_of_totals_is_never_added_to_the_rest(last):
    summed = chart("text", text={"field": "v", "aggregate": "sum"})
    [(message, _)] = compiled(summed, {"t.csv": f"c,v\na,1\nb,2\n{last}\n"})
    assert "t.csv, line 4" in message
    assert "row of totals" in message


def test_a_last_row_with_no_name_is_a_total_only_if_it_is_the_sum():
    summed = chart("text", text={"field": "v", "aggregate": "sum"})
    [(message, _)] = compiled(summed, {"t.csv": "c,v\na,1\nb,3\n,4\n"})
    assert "line 4" in message and "the sum of the rows above" in message
    assert texts(drawn(summed, files={"t.csv": 'c,v\na,1\nb,3\nc,"$ -  "\n,2\n'})) == ["6"]


@pytest.mark.parametrize(
    ("cell", "shown"), [("2019", "2019"), ("2024-02-03", "Feb 03, 2024"), ("2024-02", "Feb 2024")]
)
def test_dates_stay_dates_in_a_channel_that_takes_them_as_names(cell, shown):
    both = chart("text", x={"field": "d", "type": "temporal", "axis": None}, text={"field": "d"})
    assert texts(drawn(both, files={"t.csv": f"d\n{cell}\n"})) == [shown]


def test_a_total_may_be_shown_or_left_out_by_name():
    files = {"t.csv": "c,v\na,1\nb,2\nTotal,3\n"}
    bars = chart("bar", x={"field": "c"}, y={"field": "v", "type": Q})
    assert "Total" in texts(drawn(bars, files=files))
    summed = chart("text", text={"field": "v", "aggregate": "sum"})
    assert texts(
        drawn(summed | {"transform": [{"filter": "datum.c != 'Total'"}]}, files=files)
    ) == ["3"]


def test_a_name_that_only_sounds_like_a_total_is_data():
    summed = chart("text", text={"field": "v", "aggregate": "sum"})
    assert texts(drawn(summed, files={"t.csv": "c,v\na,1\nb,2\nTotal Recall,7\n"})) == ["10"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n1,5\n2,25\n", [{"x": 1.5}, {"x": 2.25}]),
        ("x;y\n1.234;0,5\n", [{"x": 1234, "y": 0.5}]),
        (",x\n0,a\n", [{"column 1": 0, "x": "a"}]),
        ("x,y\n", []),
        ("x,y\n1,a;b;c\n2,d;e;f\n", [{"x": 1, "y": "a;b;c"}, {"x": 2, "y": "d;e;f"}]),
        ("x (a, b);y\n1;2\n", [{"x (a, b)": 1, "y": 2}]),
        ('x,y\n1,5" disk\n', [{"x": 1, "y": '5" disk'}]),
    ],
)
def test_shapes(text, expected):
    assert read_table(text) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "line 1: the file is empty"),
        ("x;y\n1;2\n3;1.234\n", 'line 3: "1.234" in column "y" could be 1.234 or 1234'),
        ('x,y\n1,"1,234"\n', 'line 2: "1,234" in column "y" could be'),
        ("x;y\n1;0,5\n2;0.5\n3;1,5\n", 'line 3: "0.5" .* another decimal mark'),
        ("x,y\n1,0.5\n2,oops\n3,2\n", 'line 3: "oops" .* not a number'),
        ("x,y\n1,01/02/2024\n", "line 2: .* 2024-02-01 or 2024-01-02"),
        ("x,y\n1,13/02/2024\n2,02/13/2024\n", "line 3: .* month first"),
        ("x,y\n1,1/2/24\n", "line 2: .* year"),
        ("x,y\n1,0,5\n2,1,5\n", "line 2: the header has 2 cells, .* has 3; quote"),
        ("x,y\n1,2\n\n3\n", 'line 4: the header has 2 cells, but "3" has 1'),
        ("x,y\n1\n2\n3,4\n", "line 2: the header has 2 cells"),
        ('x,y\n1,"open\n2,b\n', "line 2: .* close each quote"),
        ("x,x\n1,2\n", 'line 1: two columns are called "x"'),
        ("x,y\n1,2\n2,3\nTotal,5\n", 'line 4: "Total" .* row of totals'),
    ],
)
def test_doubt_is_refused_with_its_line(text, said):
    with pytest.raises(BuildError, match=f"^t.csv, {said}"):
        read_table(text, x=Q, y=T if "/" in text else Q)


def test_what_the_csv_module_writes_comes_back():
    rng = random.Random(0)
    for _ in range(300):
        labels = ["".join(rng.choices('é ,;\t"\n|', k=rng.randint(0, 5))) for _ in range(4)]
        rows = [{"n": rng.randint(-9, 9), "x": rng.random(), "label": f"a{s}z"} for s in labels]
        file = io.StringIO()
        writer = csv.DictWriter(file, rows[0], delimiter=rng.choice(",;\t"))
        writer.writeheader()
        writer.writerows(rows)
        assert read_table(file.getvalue(), n=Q, x=Q, label=N) == rows
