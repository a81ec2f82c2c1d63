# yaml-language-server: $schema=../../schemas/shared.v1.schema.json
preview: true
lists:
  # Their options are those of needs, or make needs.
  need_directives: [needextend, needimport, list2need]

steps:
  # For a slip whose text is the name of a directive. `lost` says what is lost.
  lost_directive:
    steps:
      - set:
          lost:
            first_of:
              - {values: "the need ${target}", where: {has: outer.target}}
              - {values: "this ${text}"}
          is_serious: {first_of: [target, {values: ["${need_types}", "${list.need_directives}"], with: {text: "${text}"}}]}
        if: {not: {any: [{has: is_serious}, {is: {text: "${known_directives}"}}]}}
        skip: it need not be meant as a directive

  # For a slip in the options of a directive.
  unless_not_a_need:
    steps:
      - if:
          not:
            any:
              - {is: {parent.kind: need}}
              - {is: {parent.name: "${list.need_directives}"}}
              - {is: {slip: unreadable_options}, has: target}
              - {is: {slip: blank_line_in_options}, matches: {target: '(?:^| )id(?: |$)'}, not: {has: parent.known}}
              - {is: {slip: option_in_body, text: id}, not: {has: parent.known}}
        skip: these are not the options of a need
