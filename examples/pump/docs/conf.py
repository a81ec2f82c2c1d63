project = "Bilge pump controller"
extensions = ["sphinx_needs"]

needs_types = [
    {"directive": "feat_req", "title": "Feature requirement", "prefix": "FEAT_"},
    {"directive": "comp_req", "title": "Component requirement", "prefix": "CREQ_"},
]
needs_id_regex = "^(FEAT|CREQ)_[a-z0-9_]+"
needs_fields = {"source_doc": {"description": "The implementing file", "nullable": True}}
needs_links = {"satisfies": {"incoming": "is satisfied by", "outgoing": "satisfies"}}
