"""Prints the seconds that pandas and SciPy take to turn an edge list into a symmetric sparse matrix."""

import json
import sys
import time

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

start = time.perf_counter()
table = pd.read_csv(sys.argv[1], sep=" ", header=None)
codes, ids = pd.factorize(pd.concat([table[0], table[1]], ignore_index=True))
mirrored = np.roll(codes, len(table))
weights = np.tile(table[2], 2) if 2 in table else np.ones(len(codes), np.float32)
matrix = csr_matrix((weights, (codes, mirrored)), shape=(len(ids), len(ids)))
print(json.dumps({"seconds": time.perf_counter() - start, "size": [len(ids), int(matrix.nnz)]}))
