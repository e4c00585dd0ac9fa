import csv
import io
import random

import pytest

from ddcore.figures.vega.data.tables import read_table
from ddcore.problems import BuildError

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
    rows = read_table(text, "t.csv")
    assert rows == ROWS
    assert type(rows[0]["k"]) is int


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1", "NA", "n/a", "-", "#DIV/0!", "inf", "−2"], [1, None, None, None, None, None, -2]),
        (["08001", "75001"], ["08001", "75001"]),
        (["12345678901234567890", "1"], ["12345678901234567890", "1"]),
        (["1", "2", "3", "X"], ["1", "2", "3", "X"]),
        (["None", "L2", "NA"], ["None", "L2", None]),
        (["DE", "NA"], ["DE", "NA"]),
        (["TRUE", "false"], [True, False]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1.234", "2"], [1.234, 2]),
        (["12%", "(3)"], [12, -3]),
        (["01/02/2024", "13/02/2024"], ["2024-02-01", "2024-02-13"]),
        (["1/2/2024 2:30 PM", "1/13/2024"], ["2024-01-02T14:30:00", "2024-01-13"]),
        (["01.02.2024", "Mar 3, 2024"], ["2024-02-01", "2024-03-03"]),
        (["2024-03-01 09:00:00+0100"], ["2024-03-01T09:00:00+01:00"]),
        (["2024-03", "2024-04"], ["2024-03", "2024-04"]),
        (["2024-01-01", "run 2024 1 2", "b", "c"], ["2024-01-01", "run 2024 1 2", "b", "c"]),
    ],
)
def test_a_column_has_one_type(cells, expected):
    text = "id,x\n" + "".join(f'a,"{cell}"\n' for cell in cells)
    assert [row["x"] for row in read_table(text, "t.csv")] == expected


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
    assert read_table(text, "t.csv") == expected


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
        ("x,y\n1,2\n2,3\nTotal,5\n", 'line 4: the "Total" row'),
    ],
)
def test_doubt_is_refused_with_its_line(text, said):
    with pytest.raises(BuildError, match=f"^t.csv, {said}"):
        read_table(text, "t.csv")


def test_what_the_csv_module_writes_comes_back():
    rng = random.Random(0)
    for _ in range(300):
        labels = ["".join(rng.choices('é ,;\t"\n|', k=rng.randint(0, 5))) for _ in range(4)]
        rows = [{"n": rng.randint(-9, 9), "x": rng.random(), "label": f"a{s}z"} for s in labels]
        file = io.StringIO()
        writer = csv.DictWriter(file, rows[0], delimiter=rng.choice(",;\t"))
        writer.writeheader()
        writer.writerows(rows)
        assert read_table(file.getvalue(), "t.csv") == rows
