# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: rst.carriage_return
summary: Lines end in a line feed alone.
why: For projects that want that everywhere. A checkout on Windows has carriage returns, so this is off by default.
severity: warning
enabled: false
for: rst_documents.saved_files
each: {match: '\r', limit: 1}
steps:
  - fail: the file has carriage returns, the first of them here
    help: Save it with LF line ends.
examples:
  - {rst: "One.\r\nTwo.\r\n", expect: fail, marks: ["\r"]}
  - {rst: "One.\n", expect: pass}
