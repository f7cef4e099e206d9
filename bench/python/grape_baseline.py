#!/usr/bin/env python3
"""Time GRAPE's skip-gram, from its own graph to vectors. Reading is not timed.

Its window does not shrink, so a window of 5 has about as many pairs as word2vec's 10.
"""

import argparse
import json
import os
import tempfile
import time

from gensim_baseline import read_graph
from scipy.sparse import triu

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("edges")
parser.add_argument("--output", required=True, help="word2vec text file to write")
for name, default in dict(threads=2, seed=1).items():
    parser.add_argument("--" + name, type=int, default=default)
args = parser.parse_args()

os.environ["RAYON_NUM_THREADS"] = str(args.threads)
from ensmallen import Graph, models  # noqa: E402  It reads the number of threads as it loads.

names, matrix = read_graph(args.edges, directed=False)
edges = triu(matrix).tocoo()
weights = {} if (edges.data == 1).all() else {"weights_column_number": 2}
with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".tsv") as table:
    table.writelines(f"{names[a]}\t{names[b]}\t{w}\n" for a, b, w in zip(edges.row, edges.col, edges.data))
    table.flush()
    graph = Graph.from_csv(directed=False, edge_path=table.name, edge_list_separator="\t", edge_list_header=False,
                           sources_column_number=0, destinations_column_number=1, verbose=False, **weights)

model = models.SkipGram(embedding_size=128, window_size=5, number_of_negative_samples=5, walk_length=80,
                        iterations=10, epochs=1, random_state=args.seed, verbose=False)
start = time.perf_counter()
vectors = model.fit_transform(graph)[0]
seconds = time.perf_counter() - start
with open(args.output, "w", encoding="utf-8") as out:
    print(*vectors.shape, file=out)
    for name, vector in zip(graph.get_node_names(), vectors):
        print(name, *vector, file=out)
print(json.dumps({"seconds": round(seconds, 3)}))
