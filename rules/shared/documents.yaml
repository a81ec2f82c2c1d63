# yaml-language-server: $schema=../../schemas/shared.v1.schema.json
preview: true
finders:
  # A rule is compiled only if it has subjects, so a sound project never pays for those that word the parser's faults.
  faulty_rst_documents: {from: rst_documents, where: {has: {nodes: problem}}}
