# yaml-language-server: $schema=../../schemas/shared.v1.schema.json
lists:
  domains: [py, c, cpp, js, rst, std, math]

finders:
  # Rules about broken roles, literals and links search only these stretches. Sound documents have next to none, so
  # those rules can afford look-around.
  loose_markup: {nodes: problem, where: {is: {fault: loose_markup}}}
  # Narrower still, so that most runs never compile those patterns.
  loose_roles: {from: loose_markup, where: {matches: {text: ':[A-Za-z][^ :]*:'}}}
  loose_links: {from: loose_markup, where: {matches: {text: "<"}}}
  loose_literals: {from: loose_markup, where: {matches: {text: "``"}}}
  # A quick way to the few texts with a line that starts like explicit markup.
  dotted_texts: {nodes: [paragraph, term], where: {any: [{matches: {text: '\A\.'}}, {matches: {text: '\n\.'}}]}}

steps:
  # For a match in a node that may not be markup at all.
  unless_tentative:
    steps:
      - if: {has: within.tentative}
        skip: it may not be markup
