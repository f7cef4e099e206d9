#!/usr/bin/env python3
"""Time native gensim on node2vec walks, with the walks given to it for free.

The reference node2vec, PecanPy, fastnode2vec and the PyPI node2vec all train with gensim, so
this time is a lower bound on each of theirs. It uses gensim's fastest mode (corpus_file) and
counts Word2Vec.train alone: no parsing, no walking, no vocabulary scan, no saving.
"""

import argparse
import json
import resource
import sys
import tempfile
import time

import numba
import numpy as np
import pandas as pd
from gensim.models import Word2Vec
from scipy.sparse import csr_matrix


def read_graph(path: str, directed: bool) -> tuple[np.ndarray, csr_matrix]:
    table = pd.read_csv(path, sep=r"\s+", header=None, comment="#", dtype={0: str, 1: str})
    ends, names = pd.factorize(pd.concat([table[0], table[1]]))
    source, target = np.split(ends, 2)
    edges = pd.DataFrame({"s": source, "t": target, "w": table.get(2, 1.0)})
    if not directed:
        edges = pd.concat([edges, edges.rename(columns={"s": "t", "t": "s"})])
    edges = edges.drop_duplicates(["s", "t"])
    matrix = csr_matrix((edges.w, (edges.s, edges.t)), shape=(len(names), len(names)))
    matrix.sort_indices()
    return np.asarray(names, dtype=object), matrix


@numba.njit(cache=False)
def walk_from(starts, offsets, targets, cumulative, length, p, q, seed):
    np.random.seed(seed)
    walks = np.full((len(starts), length), -1, np.int32)
    ceiling = max(1 / p, 1.0, 1 / q)
    for row, node in enumerate(starts):
        walks[row, 0] = node
        for step in range(1, length):
            first, last = offsets[node], offsets[node + 1]
            if first == last:
                break
            while True:
                draw = cumulative[first] + np.random.random() * (cumulative[last] - cumulative[first])
                pick = np.searchsorted(cumulative[first + 1 : last], draw, side="right")
                candidate = targets[first + pick]
                if step == 1:
                    break
                previous = walks[row, step - 2]
                near = targets[offsets[previous] : offsets[previous + 1]]
                at = np.searchsorted(near, candidate)
                is_near = at < len(near) and near[at] == candidate
                bias = 1 / p if candidate == previous else 1.0 if is_near else 1 / q
                if np.random.random() * ceiling < bias:
                    break
            walks[row, step] = node = candidate
    return walks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edges")
    parser.add_argument("--output", help="word2vec text file to write")
    parser.add_argument("--directed", action="store_true")
    parser.add_argument("--architecture", choices=["skip-gram", "cbow"], default="skip-gram")
    parser.add_argument("--objective", choices=["negative-sampling", "hierarchical-softmax"], default="negative-sampling")
    parser.add_argument("--walks-only", action="store_true", help="time the walker, on one thread, and do not train")
    for name, default in dict(dimensions=128, walk_length=80, num_walks=10, window=10, epochs=1,
                              negative=5, threads=2, seed=1, p=1.0, q=1.0).items():
        parser.add_argument("--" + name.replace("_", "-"), type=type(default), default=default)
    args = parser.parse_args()

    names, graph = read_graph(args.edges, args.directed)
    cumulative = np.concatenate([[0.0], np.cumsum(graph.data, dtype=np.float64)])
    random = np.random.default_rng(args.seed)

    def one_pass() -> np.ndarray:
        starts = random.permutation(len(names)).astype(np.int32)
        return walk_from(starts, graph.indptr, graph.indices, cumulative,
                         args.walk_length, args.p, args.q, random.integers(2**31))

    if args.walks_only:
        one_pass()  # compiles the walker
        start = time.perf_counter()
        steps = sum(int((one_pass() >= 0).sum()) for _ in range(args.num_walks))
        print(json.dumps({"seconds": time.perf_counter() - start, "steps": steps}))
        return
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as corpus:
        for _ in range(args.num_walks):
            for walk in one_pass():
                corpus.write(" ".join(names[walk[walk >= 0]]) + "\n")
        corpus.flush()
        tree = args.objective == "hierarchical-softmax"
        model = Word2Vec(vector_size=args.dimensions, window=args.window, negative=0 if tree else args.negative, hs=tree,
                         sg=args.architecture == "skip-gram", min_count=0, workers=args.threads, seed=args.seed)
        model.build_vocab(corpus_file=corpus.name)
        start = time.perf_counter()
        model.train(corpus_file=corpus.name, total_words=model.corpus_total_words, epochs=args.epochs)
        seconds = time.perf_counter() - start
    if args.output:
        model.wv.save_word2vec_format(args.output)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(json.dumps({"seconds": round(seconds, 3), "steps": model.corpus_total_words * args.epochs,
                      "megabytes": peak / 1e6}))


if __name__ == "__main__":
    main()
