#!/usr/bin/env python3
"""Time hnswlib at finding every row's nearest 10 by cosine, score our lists beside it, and print JSON.

Each setting is built once, and searched with the least effort that reaches the recall on a sample of the rows.
Finding that effort is not timed. The quickest setting counts, or if none reaches the recall, the closest.

With --processor-seconds it only builds, for that long, and tells what share of the rows it has added.
"""

import argparse
import json
import time

import hnswlib
import numpy as np

TOP = 10
SCORED_ROWS = 1000
TIMED_ROWS = 10_000  # The search of more rows is timed on this many, and scaled.
MOST_EFFORT = 1000  # A sparse index may never reach the recall, however long it is searched.
EFFORT_GROWTH = 1.2
ROWS_A_STEP = 5000

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("vectors", help="raw float32")
parser.add_argument("ours", help="raw int32: ten rows for each row")
parser.add_argument("--dimensions", type=int, required=True)
parser.add_argument("--recall", type=float, required=True)
parser.add_argument("--threads", type=int, required=True)
parser.add_argument("--settings", required=True, help="M:ef_construction, separated by commas")
parser.add_argument("--processor-seconds", type=float)
args = parser.parse_args()

x = np.fromfile(args.vectors, np.float32).reshape(-1, args.dimensions)
lengths = np.linalg.norm(x, axis=1)
trained = np.flatnonzero(lengths)
x[trained] /= lengths[trained, None]
shuffled = np.random.default_rng(1).permutation(trained)
scored, timed = shuffled[:SCORED_ROWS], shuffled[:TIMED_ROWS]
# A row is its own nearest, so the tenth of the others is the eleventh of all.
tenth = np.concatenate(
    [np.partition(x[part] @ x.T, -TOP - 1)[:, -TOP - 1].copy() for part in np.array_split(scored, 20)]
)


def recall_of(lists: np.ndarray) -> float:
    """A result counts if it is as near as the true tenth."""
    cosines = np.einsum("qd,qkd->qk", x[scored], x[lists])
    hits = (cosines >= tenth[:, None] - 1e-6) & (lists != scored[:, None])
    return float(np.minimum(hits.sum(axis=1), TOP).mean() / TOP)


def empty_index(setting: str) -> hnswlib.Index:
    links, build_effort = map(int, setting.split(":"))
    index = hnswlib.Index("ip", args.dimensions)
    index.init_index(len(x), M=links, ef_construction=build_effort)
    index.set_num_threads(args.threads)
    return index


def build_for(seconds: float, setting: str) -> dict:
    index, end = empty_index(setting), time.process_time() + seconds
    while index.element_count < len(trained) and time.process_time() < end:
        rows = trained[index.element_count :][:ROWS_A_STEP]
        index.add_items(x[rows], rows)
    return {"built": index.element_count / len(trained)}


def run(setting: str) -> dict:
    index, start = empty_index(setting), time.perf_counter()
    index.add_items(x[trained], trained)
    build = time.perf_counter() - start
    effort = TOP + 1
    while True:
        index.set_ef(effort)
        recall = recall_of(index.knn_query(x[scored], TOP + 1)[0].astype(np.int64))
        if recall >= args.recall or effort > MOST_EFFORT:
            break
        effort = int(EFFORT_GROWTH * effort) + 1
    start = time.perf_counter()
    index.knn_query(x[timed], TOP + 1)
    search = (time.perf_counter() - start) * len(trained) / len(timed)
    setting = f"M {index.M}, ef {index.ef_construction} and {effort}"
    return {"build": build, "search": search, "recall": recall, "setting": setting}


def rank(result: dict) -> tuple:
    return max(0, args.recall - result["recall"]), result["build"] + result["search"]


settings = args.settings.split(",")
best = build_for(args.processor_seconds, settings[0]) if args.processor_seconds else min(map(run, settings), key=rank)
print(json.dumps({**best, "ourRecall": recall_of(np.fromfile(args.ours, np.int32).reshape(-1, TOP)[scored])}))
