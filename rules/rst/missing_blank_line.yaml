# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.missing_blank_line
summary: A list, table, directive or indented block ends with a blank line.
why: Otherwise the next line silently leaves the block, and often it was meant to be part of it.
for: faulty_rst_documents
each: {nodes: problem}
steps:
  - if: {is: {fault: missing_blank_line}}
    fail: "the ${target} above ends without a blank line"
    help: Put a blank line before this one, or indent it to continue the block.
examples:
  - {rst: "- The pump shall\nstop.\n", expect: fail, marks: [stop.], says: bullet list}
  - {rst: "- The pump shall\n  stop.\n- Or not.\n", expect: pass}
