# yaml-language-server: $schema=../../schemas/shared.v1.schema.json
# The strategies of code-grounding-filters.yaml. Each sees an inline literal as `tok`.
steps:
  kebab_to_snake_or_pascal:
    params:
      name: {default: filter}
      token_regex: {doc: The filter applies only to tokens that match.}
      strip_leading: {default: ["--", "-"], doc: Prefixes to drop from the token.}
      morphology_prefixes: {default: [""], doc: What may stand before the token in PascalCase.}
    steps:
      - if:
          matches: {tok: "${param.token_regex}"}
          has:
            text:
              - "${tok | strip_prefix(param.strip_leading) | replace('-', '_')}"
              - "${param.morphology_prefixes}${tok | strip_prefix(param.strip_leading) | pascal}"
            in: subject.tied_sources
        pass: "${tok} is spelt ${found} at ${found.path}:${found.line} (${param.name})"
        related: [{at: found, say: "spelt ${found} here"}]

  prefix_glob_expansion:
    params:
      name: {default: filter}
      token_regex: {doc: The filter applies only to tokens that match.}
      separator_character: {default: "", doc: What ends the prefix.}
    steps:
      - if:
          matches: {tok: "${param.token_regex}"}
          has:
            text: "${tok | strip_suffix('*') | strip_suffix(param.separator_character)}${param.separator_character}"
            in: subject.tied_sources
            where: {not: {matches: {before: '\w$'}}}
        pass: "${tok} covers a name at ${found.path}:${found.line} (${param.name})"
        related: [{at: found, say: "covered by ${tok}"}]

  dotted_import_resolution:
    params:
      name: {default: filter}
      token_regex: {doc: The filter applies only to tokens that match.}
      separator: {default: ".", doc: The token is split at the last of these.}
      import_patterns: {doc: "Regexes with `${mod}`, `${attr}` and `${tok}`."}
    steps:
      - set:
          mod: "${tok | before_last(param.separator)}"
          attr: "${tok | after_last(param.separator)}"
        if:
          matches: {tok: "${param.token_regex}"}
          has: {pattern: "${param.import_patterns}", in: subject.tied_sources}
        pass: "${tok} is imported at ${found.path}:${found.line} (${param.name})"
        related: [{at: found, say: imported here}]

  cross_file_literal_default:
    params:
      name: {default: filter}
      token_regex: {doc: The filter applies only to tokens that match.}
      hint_dir_pattern: {doc: "The folders to search, such as `config/`."}
      field_regex: {doc: "A regex with `${tok}`."}
      search_root: {default: "", doc: "Where those folders are. Default: the source file's package, else the project root."}
    steps:
      - if:
          matches: {tok: "${param.token_regex}"}
          all:
            - not: {has: {text: "${tok}", in: subject.tied_sources}}
            - has:
                pattern: "${param.field_regex}"
                in:
                  from: {from: files, where: {matches: {path: '(?:^|/)${param.hint_dir_pattern | regex}'}}}
                  where:
                    has:
                      first_of:
                        - {values: "${param.search_root | strip_suffix('/')}", where: {has: item}}
                        - {from: subject.tied_sources.package, where: {has: item}}
                        - {values: "."}
                      where:  # the file's path starts with this folder
                        any:
                          - is: {item: "."}
                          - has: {text: "//${item | strip_prefix('./')}/", in: {values: "//${outer.path}"}}
        fail: "${tok} is not in ${subject.tied_sources.path}: it is a default value set in ${found.path}:${found.line} (${param.name})"
        label: a default value from another file
        help: "For ${tok}, cite the attribute that this file reads, or point :source_doc: at ${found.path}."
        related: [{at: found, say: the default is set here}]
