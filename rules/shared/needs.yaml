# yaml-language-server: $schema=../../schemas/shared.v1.schema.json
finders:
  # Arguments that may have swallowed a directive. An unknown directive may take its content without a blank line, and
  # one with a problem is reported for that. `rst:directive` documents a directive, and takes it as its argument.
  crowded_arguments:
    nodes: argument
    where:
      matches: {text: '\.\. '}
      any: [{has: parent.known}, {is: {parent.kind: need}}]
      not: {any: [{has: parent.children.fault}, {is: {parent.name: ["rst:directive", directive]}}]}

  # Literal blocks after `::` that are not indented, and start like a directive.
  quoted_literals:
    nodes: literal_block
    where:
      matches: {text: '\A\.\. '}
      any:
        - {is: {next.fault: unexpected_indentation}}
        - is: {previous.kind: paragraph}
          has: {match: '\A\.', in: item, where: {count: column == outer.previous.column}}

  # A known option inside the value of another.
  swallowed_option:
    match: '(?P<lead>\n *| )(?P<name>:[+-]?(?P<option>[A-Za-z_][A-Za-z0-9_-]*):)(?:\s|\z)'
    in: item
    where: {is: {option | lower: "${need_options}"}}
    limit: 1

steps:
  # For a faulty value, when the fault is one that needs.option_in_value reports.
  unless_an_option_is_swallowed:
    steps:
      - if: {has: swallowed_option}
        skip: the mistake is the option inside the value
