"""What NetworkX asks of tiekit during its own import, so this imports neither of them."""

_FUNCTIONS = """
adamic_adar_index all_pairs_dijkstra_path_length all_pairs_shortest_path_length all_shortest_paths
articulation_points asyn_lpa_communities attribute_assortativity_coefficient average_clustering
average_degree_connectivity average_neighbor_degree average_shortest_path_length
betweenness_centrality betweenness_centrality_subset biconnected_components
bidirectional_shortest_path bridges center closeness_centrality clustering conductance
connected_components constraint core_number cut_size degree_assortativity_coefficient
degree_centrality diameter dijkstra_path dijkstra_path_length eccentricity
edge_betweenness_centrality edge_connectivity effective_size eigenvector_centrality
enumerate_all_cliques find_cliques girvan_newman global_efficiency greedy_modularity_communities
harmonic_centrality has_bridges has_path hits in_degree_centrality is_connected
is_strongly_connected is_weakly_connected jaccard_coefficient k_clique_communities k_core k_shell
k_truss katz_centrality label_propagation_communities leiden_communities local_bridges
louvain_communities maximum_flow maximum_flow_value minimum_cut minimum_cut_value minimum_edge_cut
minimum_node_cut modularity newman_betweenness_centrality node_clique_number
node_connected_component node_connectivity normalized_cut_size number_connected_components
number_strongly_connected_components number_weakly_connected_components
numeric_assortativity_coefficient onion_layers out_degree_centrality overall_reciprocity pagerank
partition_quality periphery preferential_attachment radius reciprocity resource_allocation_index
shortest_path shortest_path_length simrank_similarity single_source_bellman_ford_path_length
single_source_dijkstra single_source_dijkstra_path_length single_source_shortest_path
single_source_shortest_path_length square_clustering stoer_wagner strongly_connected_components
transitivity triadic_census triangles volume voterank weakly_connected_components
"""


def get_info() -> dict[str, object]:
    """Describe the backend, and list the functions that it serves by their dispatch names."""
    return {
        "backend_name": "tiekit",
        "project": "tiekit",
        "package": "tiekit",
        "short_summary": "Social network analysis on a threaded C++ core.",
        "functions": {name: {} for name in _FUNCTIONS.split()},
    }
