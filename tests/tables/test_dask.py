import dask.dataframe as dd
import pandas as pd
import pytest
from dask.distributed import Client, LocalCluster

import fansolve as fs
from support.tables import READY, WIN, rows_of, wins


def test_real_rows_that_look_like_dasks_made_up_ones_are_answered():
    assert fs.score_many(pd.DataFrame({"hand": [WIN, WIN]}).astype("category")).points.tolist() == [9, 9]


def test_the_manuals_recipe_on_a_cluster_of_processes(tmp_path):
    rows = [{"hand": str(hand), **situation} for hand, situation in wins(60)]
    rows[-1]["hand"] = "123m"
    pd.DataFrame(rows).astype({"replacement": "string"}).to_parquet(tmp_path / "hands.parquet")
    wanted = fs.score_many(rows, rules="guobiao")
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=tmp_path,
    )
    with cluster, Client(cluster):
        hands = dd.read_parquet(tmp_path / "hands.parquet").repartition(npartitions=4)
        scored = hands.map_partitions(fs.score_many, rules="guobiao")
        pd.testing.assert_series_equal(scored.points.compute(), wanted.points)
        counts = scored.fans.explode().value_counts().compute()
        assert counts.to_dict() == wanted.fans.explode().value_counts().to_dict()
        scored.to_parquet(tmp_path / "scored")
        thirteens = pd.DataFrame({"hand": [READY, "1258m 2399p 46s EEC", "x"]})
        far = dd.from_pandas(thirteens, npartitions=2).map_partitions(fs.distance_many, points=12).compute()
        fourteens = dd.from_pandas(thirteens.assign(hand=thirteens.hand + " E"), npartitions=3)
        fourteens.map_partitions(fs.advise_many, draws=1).to_parquet(tmp_path / "advice")
    advice = pd.read_parquet(tmp_path / "advice")
    assert (advice.discard[0], advice.choice_discards[0][0], len(advice.choice_values[2])) == ("E", "E", 0)
    assert rows_of(far) == rows_of(fs.distance_many(thirteens, points=12))
    assert pd.read_parquet(tmp_path / "scored").fans.map(tuple).tolist() == wanted.fans.tolist()


def test_a_column_is_not_judged_by_dasks_made_up_cells():
    table = dd.from_pandas(pd.DataFrame({"hand": [WIN] * 2, "Season": [2024, 2025]}), npartitions=1)
    assert table.map_partitions(fs.score_many).compute(scheduler="sync").error.isna().all()
    with pytest.raises(fs.HandError, match="like seat"):
        table.assign(seat_wind="S").map_partitions(fs.score_many).compute(scheduler="sync")
