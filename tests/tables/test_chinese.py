"""What `batch` and `log` say in Chinese, from whichever thread."""

import re

import pytest

import fansolve as fs
from fansolve.tables import sources
from support.tables import WIN

NAMES = {"fansolve", "csv", "txt", "hand", "seat", "guobiao", "json", "jsonl", "parquet"}


@pytest.mark.parametrize(
    ("command", "content", "output", "words"),
    [
        (
            "batch",
            f"hand,seat\n{WIN},E\n" + f"{WIN},S\n" * 200 + f"{WIN}\n",
            "o.csv",
            "第203行：这一行有1个单元格",
        ),
        ("batch", f"hand,a,a\n{WIN},1,2\n", "o.parquet", "有两列同名"),
        ("batch", "Seat,\n,hand\n", "o.csv", "请把它下移到第2行"),
        ("log", fs.sample_log(2).replace("Player 0 Draw", "Player 1 Draw", 1), "o.csv", "玩家1现在不能摸牌"),
    ],
    ids=["reader", "writer", "header", "log"],
)
def test_reports_have_no_english(cli, tmp_path, monkeypatch, command, content, output, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sources, "BLOCK", 1000)
    (tmp_path / "in.txt").write_text(content)
    errors = cli(command, "in.txt", "-o", output, "--language", "zh")[2]
    assert words in errors
    said = re.sub("已读取的列.*", "", errors)  # that line names the arguments
    assert set(re.findall(r"\b[a-z]{3,}\b", said, re.ASCII)) <= NAMES
