"""Prints the seconds that networkx takes to read a GraphML file. With --write, it makes the file instead."""

import json
import random
import sys
import time

import networkx as nx

if "--write" in sys.argv:
    random.seed(1)
    graph = nx.gnm_random_graph(50_000, 500_000, seed=1)
    nx.set_node_attributes(graph, {node: f"group {node % 20}" for node in graph}, "group")
    nx.set_edge_attributes(graph, {edge: random.randint(1, 999) / 100 for edge in graph.edges}, "weight")
    nx.write_graphml(graph, sys.argv[1])
else:
    start = time.perf_counter()
    graph = nx.read_graphml(sys.argv[1])
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "size": [len(graph), 2 * graph.number_of_edges()]}))
