finders: {}
