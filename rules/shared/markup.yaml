# yaml-language-server: $schema=../../schemas/shared.v1.schema.json
lists:
  domains: [py, c, cpp, js, rst, std, math]

finders:
  # The stretches of a document's text in which backticks enclose no literal, named role or link.
  loose_backticks: {nodes: problem, where: {is: {fault: loose_backticks}}}

steps:
  # For a match in a node that may not be markup at all.
  unless_tentative:
    steps:
      - if: {has: within.tentative}
        skip: it may not be markup
