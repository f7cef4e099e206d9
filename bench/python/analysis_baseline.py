#!/usr/bin/env python3
"""Time a peer of one analysis call on raw float32 vectors, and print JSON."""

import argparse
import json
import time

import numpy as np
from gensim.models import KeyedVectors
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE, trustworthiness
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import normalize

import score


def timed(work):
    start = time.perf_counter()
    result = work()
    return result, time.perf_counter() - start


def classify(x: np.ndarray, ids_path: str, labels_path: str) -> dict:
    """score.py's protocol, without the time that it takes to read its files."""
    with open(ids_path, encoding="utf-8") as ids:
        vectors = dict(zip(ids.read().split(), x))
    labels = score.read_labels(labels_path)
    orders = score.random_splits([node for node in labels if node in vectors], 10, len(labels))
    scores, seconds = timed(lambda: [score.score(vectors, labels, order, 0.5) for order in orders])
    trains = [order[: len(order) // 2].tolist() for order in orders]
    return {"seconds": seconds, "quality": np.mean(scores, axis=0).tolist(), "trains": trains}


def tsne(x: np.ndarray, layout_path: str) -> dict:
    """Judges scikit-learn's layout and ours alike."""
    own, seconds = timed(lambda: TSNE(random_state=0, n_jobs=-1).fit_transform(x))
    ours = np.fromfile(layout_path, np.float32).reshape(-1, 2)
    quality = [trustworthiness(x, layout, n_neighbors=10) for layout in (own, ours)]
    return {"seconds": seconds, "quality": quality}


def pca(x: np.ndarray) -> dict:
    layout, seconds = timed(lambda: PCA(2).fit_transform(x))
    return {"seconds": seconds, "quality": layout.std(axis=0).tolist()}


def cluster(x: np.ndarray, count: str) -> dict:
    labels, seconds = timed(lambda: KMeans(int(count), random_state=0).fit_predict(normalize(x)))
    quality = silhouette_score(x, labels, metric="cosine", sample_size=min(len(x), 10_000), random_state=0)
    return {"seconds": seconds, "quality": [float(quality)]}


def similar(x: np.ndarray, queries: str) -> dict:
    vectors = KeyedVectors(x.shape[1])
    vectors.add_vectors([str(row) for row in range(len(x))], x)
    vectors.fill_norms()
    _, seconds = timed(lambda: [vectors.most_similar(str(row)) for row in range(int(queries))])
    return {"seconds": seconds / int(queries), "quality": []}


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (classify, tsne, pca, cluster, similar)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("vectors")
    parser.add_argument("dimensions", type=int)
    parser.add_argument("rest", nargs="*", help="the task's own arguments")
    args = parser.parse_args()
    matrix = np.fromfile(args.vectors, np.float32).reshape(-1, args.dimensions)
    print(json.dumps(tasks[args.task](matrix, *args.rest)))
