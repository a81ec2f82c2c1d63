# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: grounding.source_doc_resolves
summary: The cited file exists, and holds something that the requirement names.
why: >-
  A file that has moved grounds nothing. Many true requirements name nothing in their code, so `check` counts those as
  unchecked, and reports them only on request.
for: checked_needs
let:
  judged: {results: [grounding.named_symbol_exists, grounding.backtick_symbol_in_source_doc]}
  other_claims:
    results:
      - grounding.exception_raise_sites_exist
      - grounding.trigger_condition_literal_match
      - grounding.value_matches
      - grounding.bound_matches
      - grounding.text_present
      - grounding.return_matches
      - grounding.members_match
  refuted: {from: judged, with: {outcome: fail}, set: {symbol: "${tok | or(name)}"}}
  unparsed: {from: tied_sources, with: {state: read}, where: {not: {has: language}}}
  # Without a grammar, the names are looked for as whole words.
  word_claims:
    from: claims
    in: {from: subject, where: {has: unparsed}}
    with: {kind: name}
  broken:
    from: ties
    where: {any: [{is: {source.state: [missing, unreadable]}}, {has: source.is_document}], not: {has: source.not_checked_out}}
given:
  - set:
      absent: {from: tied_sources, where: {has: not_checked_out}}
    if: {any: [{count: source_doc + ties == 0, has: option.source_doc}, {has: absent, not: {has: broken}}]}
    skip: ["${absent.path} is not checked out", source_doc is computed during the build]
    note:
      - "${absent.path} is not checked out (a sparse checkout, or a submodule), so what cites it is not verified."
      - "${id} is not grounded, because its :source_doc: is computed during the build."
  - if: {not: {has: ties}}
    fail: source_doc missing — cannot ground check
    # Other teams start their IDs with CREQ too, and have never heard of the option.
    on_request: {not: {any: [{has: uses_source_doc}, {is: {type: "${config.needs.grounded_types}"}}]}}
    label: cites no source
    help: "Add :source_doc: with the path of the implementing file, from the project root."
  - if: {has: {facts: syntax_error}}
    set:
      large: {from: tied_sources, where: {has: too_large}}
    note:
      - "${large.path} is larger than 4 MiB, so it is searched as text and not parsed."
      - "${found.path} has a syntax error at line ${found.line} (or syntax that the grammar lacks), so facts come from the rest of it."
each: {first_of: [broken, subject]}
steps:
  - if: {has: source.is_document}
    fail: "${text} is an RST document, and a document implements nothing"
    label: not source code
    help: "Point :source_doc: at the code that implements the requirement, not at ${text}."
  - set:
      likely:
        in: source
        first_of:
          - {from: files, with: {path | lower: ["${path | lower}", "${subject.path | before_last('/') | lower}/${path | lower}"]}}
          - {from: files, with: {file_name | lower: "${file_name | lower}"}}
          - {from: files, near: {path: "${path}"}}
        limit: 3
      # The ways in which people write a path that the option does not take.
      line: {match: '(?:#L?|:)\d+(?:-L?\d+)?$', in: text}
      function: {match: '^(?P<file>[^:#]+\.\w+)[:#](?P<name>[A-Za-z_][\w.]*)(?:\(\))?$', in: text}
      separator: {match: '\.\w+(?:\s*;|\s+(?:and\s+)?\S+\.\w)', in: text}
      glob: {match: '[*?]', in: text}
      markup: {match: '^(?::[\w:]+:)?[`"'']', in: text}
      from_document:
        first_of:
          - {match: '^(?:\.\.)?/', in: text}
          - {from: files, with: {path: "${subject.path | before_last('/')}/${source.path}"}}
    if: {all: [{has: likely}, {has: from_document}], is: {source.state: unreadable}}
    fail: "source_doc unresolved: ${text} (${source.problem})"
    label: cannot be read
    help: "The path starts at the project root, not at the document or with a slash. Did you mean ${likely.path | join(' or ')}?"
  - if: {is: {source.state: unreadable}}
    fail: "source_doc unresolved: ${text} (${source.problem})"
    label: cannot be read
    help: "In place of ${text}, cite a regular file inside the project root. Several files are separated by commas."
  - if: {is: {kind: path}}
    fail: "${text} does not exist"
    label: no such file
    help: ["Did you mean ${likely.path | join(' or ')}?", Correct the path.]
  - if: {has: markup}
    fail: "source_doc unresolved: ${text}"
    label: no such file
    help: "The option is plain text, so write the path without backticks, quotes or a role."
  - if: {has: separator}
    fail: "source_doc unresolved: ${text}"
    label: no such file
    help: "Separate several files with commas. A semicolon or a space counts as part of the path."
  - if: {has: glob}
    fail: "source_doc unresolved: ${text}"
    label: no such file
    help: "A glob is not expanded. Name each file, separated by commas."
  - if: {has: from_document}
    fail: "source_doc unresolved: ${text}"
    label: no such file
    help:
      - "Did you mean ${likely.path | join(' or ')}? The path starts at the project root, not at the document."
      - "The path starts at the project root, not at the document."
  - if: {has: source}
    fail: "source_doc unresolved: ${text}"
    label: no such file
    help:
      - "Leave out the line number ${line}. To narrow the tie, name a function after two colons: path::function."
      - "A function follows two colons: ${function.file}::${function.name}."
      - "Did you mean ${likely.path | join(' or ')}? Write the path from the project root in place of ${text}."
      - "In place of ${text}, give the path of the implementing file, from the project root."
  - if: {not: {is: {tied_sources.state: read}}}
    fail: source file empty
    on_request: {not: {has: source_doc}}
    at: ties
    help: "Point :source_doc: at the file that implements the requirement."
  - if: {has: {from: [judged, other_claims], with: {outcome: pass}}}
    pass: "${found.tok | or(found.name) | or(found.text)} ties the requirement to ${tied_sources.path}"
  - if: {has: source_doc, all: [{has: {from: focus, where: {has: name}}}]}
    pass: "${found.name} ties the requirement to ${found.path}"
  - if: {has: {facts: type, with: {name | lower: "${words | lower}"}}}
    pass: "the requirement speaks of the class ${found.name}"
    related: [{at: found, say: the class that it speaks of}]
  - if: {has: {word: "${word_claims.name}", in: unparsed}}
    pass: "${found} ties the requirement to ${found.path}"
  - if: {has: {match: '(?i-u:\b(?:class|struct|interface|module) +)(?P<name>\w+)', in: unparsed, with: {name | lower: "${words | lower}"}}}
    pass: "the requirement speaks of the class ${found.name}"
  - if: {not: {has: source_doc}}
    pass: "a ${ties.kind | first | replace('_', ' ')} ties the requirement to ${tied_sources.path}"
  - if: {has: {word: "${claims.name}", in: {facts: syntax_error}}}
    skip: "${found} cannot be judged: ${found.path} does not parse at line ${found.line}"
  - set:
      names: ["${refuted.symbol}", "${word_claims.name}"]
    if: {has: names}
    fail: "source_doc-symbol mismatch: none of [${names}] found in ${tied_sources.path}"
    on_request: true
    at: citations
    label: has none of the names
    help: "Point :source_doc: at the file that has ${names}, or name what ${tied_sources.path} has."
  - fail: "the body names nothing in ${tied_sources.path}"
    on_request: true
    at: citations
    label: nothing ties the body to this file
    help: "Name a function, class or exception of ${tied_sources.path} in the body."
examples:
  - body: The stop_pump function shall close the valve.
    options: {source_doc: src/pump.py}
    files: {src/control/pump.py: "def stop_pump(): ..."}
    expect: fail
    marks: [src/pump.py]
    says: ["source_doc unresolved: src/pump.py", Did you mean src/control/pump.py?]
  - body: The stop_pump function shall close the valve.
    source: "def stop_pump(): ..."
    expect: pass
    says: stop_pump ties
  - {body: It runs., options: {id: CREQ_RUN}, expect: fail, on_request: true, says: source_doc missing — cannot ground check}
  - {body: It runs., options: {id: CREQ_RUN, source_doc: ""}, expect: fail, says: source_doc missing}
  - {body: It is in ``src/pumps.py``., files: {src/pump.py: x = 1}, expect: fail, says: Did you mean src/pump.py?}
  - {body: It is quiet., options: {source_doc: "source.py::run"}, source: "def run(): pass", expect: pass, says: run ties}
  - {body: It runs., options: {source_doc: index.rst}, expect: fail, says: a document implements nothing}
  - {body: It runs., options: {source_doc: ../outside.py}, expect: fail, says: outside the project root}
  - {body: It runs., options: {source_doc: "a.py#L42"}, files: {a.py: x = 1}, expect: fail, says: "the line number #L42"}
  - {body: It runs., options: {source_doc: "a.py:run"}, files: {a.py: x = 1}, expect: fail, says: "a.py::run"}
  - {body: It runs., options: {source_doc: "a.py; b.py"}, expect: fail, says: with commas}
  - {body: It runs., options: {source_doc: "src/*.py"}, expect: fail, says: A glob is not expanded}
  - {body: It runs., options: {source_doc: "``a.py``"}, expect: fail, says: without backticks}
  - {body: It runs., options: {source_doc: ../src/a.py}, files: {src/a.py: x = 1}, expect: fail, says: not at the document}
  - {body: It runs., options: {source_doc: /src/a.py}, files: {src/a.py: x = 1}, expect: fail, says: or with a slash}
  - rst: Text
    files: {docs/a.rst: ".. req:: R\n   :id: REQ_1\n   :source_doc: a.py\n", docs/a.py: x = 1}
    expect: fail
    says: Did you mean docs/a.py?
  - {body: It runs., source: "\n", expect: fail, says: source file empty}
  - {body: The exporter shall write., source: "class Exporter: pass", expect: pass, says: the class Exporter}
  - {body: It shall use the path., source: "def write(path): pass", expect: fail, on_request: true, says: the body names nothing in source.py}
  - body: It calls send() with ``timeout``.
    source: x = 1
    expect: fail
    on_request: true
    says: "source_doc-symbol mismatch: none of [send, timeout] found in source.py"
  - {body: It calls send()., source_path: a.rb, source: def send; end, expect: pass, says: send ties}
  - {body: It calls send() and uses JSON., source_path: a.rb, source: def resend; end, expect: fail, on_request: true, says: "none of [send]"}
  - {body: The exporter shall write., source_path: a.rb, source: class Exporter; end, expect: pass, says: the class Exporter}
  - {body: The send_all function runs., source: "x = 1\nsend_all $ ) = (", expect: skip, says: a syntax error}
  - body: It shall stop.
    files: {creqlint.toml: "trace.ground_marked = true", pump.py: "# req-Id: REQ_EXAMPLE\ndef halt(): pass"}
    expect: pass
    says: a marker ties the requirement to pump.py
  - {body: It runs., options: {source_doc: '[[copy("source_doc", "REQ_A")]]'}, expect: skip, says: computed during the build}
