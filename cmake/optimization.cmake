# The engine is most of a first download, so only its inner loops are compiled for speed at any cost in size.
# A later line overrides an earlier one.

# Compiles the sources whose paths below src/ match one of the regular expressions at this level.
function(optimize level)
  list(JOIN ARGN "|" patterns)
  set(sources ${core_sources})
  list(FILTER sources INCLUDE REGEX "/src/(${patterns})[.]cpp$")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS ${level})
endfunction()

# Plain loops run about as fast at this level.
optimize(-Os ".*")

# These run once a job or once a file, or only direct kernels that lie elsewhere.
optimize(-Oz "text/detect/.*" "io/(reader|choose_parser)" "io/plan/.*" "io/nodes/.*" "io/graph/.*" "io/vectors/layout" "graph/(grouping|relations)"
         "train/(regime|trainer)" "methods/.*" "linalg/linear_map" "runtime/memory" "walk/steered_graph" "analysis/project/project"
         "analysis/links/(affinity|link_split|rank[a-z_]+|suggest|vector_tree)" "analysis/cluster/cluster"
         "analysis/classify/classify" "analysis/search/neighbors")
optimize(-Os "io/graph/(builder|parser|property_graph)" "io/json_parser" "io/nodes/node_(rows|table)" "io/plan/tags" "methods/(fingerprints|operators|prone)")

# These need their loops unrolled, so that sums stay in registers, or their layers inlined.
optimize(-O3 "train/(kernel|merger|skip_gram|cbow|negative_sampling|hierarchical_softmax|updates)"
         "linalg/(dense|sparse)" "walk/(walker|second_order)" "text/records" "graph/id_table"
         "io/graph/(edge_list|weights)" "io/held_rows" "analysis/project/repulsion" "analysis/search/(coarse|packed)")
