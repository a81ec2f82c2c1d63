# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: trace.requirement_implemented
summary: Something implements each requirement.
why: >-
  When the last function of a requirement is deleted, its marker goes with it, and no dead reference is left to show the
  loss. A requirement is implemented by code that marks it, by a file that it cites, or by a linked need of the type `impl`.
severity: warning
enabled: false
params:
  types: {default: '(?i)(^|_)c?req(uirement)?(_|$)', doc: A regex for the types of need that are requirements.}
  exempt_statuses:
    default: [draft, proposed, rejected, obsolete, deprecated]
    doc: The values of `:status:` with which a requirement needs no code.
for:
  from: needs
  where:
    any: [{matches: {type: "${param.types}"}}, {matches: {id: '^CREQ'}}]
    not: {has: rejection}
steps:
  - if: {has: implementations}
    pass: "${found} implements it"
  - if: {is: {option.status: "${param.exempt_statuses}"}}
    skip: "it is ${option.status}"
  - if: {has: {from: incoming, where: {matches: {holder.type: "${param.types}"}}}}
    skip: "${found.holder.id} refines it, and is to be implemented in its place"
  - fail: "nothing implements ${id}"
    label: not implemented
    help: "Mark its code with a comment such as `req-Id: ${id}`, or cite the file with `:source_doc:`."
examples:
  - {body: It stops., files: {test_pump.py: "# @verifies REQ_EXAMPLE\ndef test_stop(): ..."}, expect: fail, marks: [REQ_EXAMPLE]}
  - {body: It stops., options: {id: CREQ_STOP, source_doc: gone.py}, type: spec, expect: fail}
  - {body: It stops., files: {pump.py: "# req-Id: REQ_EXAMPLE\ndef stop(): ..."}, expect: pass, says: "pump.py::stop implements it"}
  - {body: It stops., source: "def stop(): ...", expect: pass}
  - {body: It stops., options: {status: draft}, expect: skip}
  - rst: |
      .. req:: Safe
         :id: REQ_SAFE

      .. req:: Stop
         :id: REQ_STOP
         :links: REQ_SAFE

      .. impl:: Brake
         :id: IMPL_BRAKE
         :links: REQ_STOP
    expect: pass
    says: [IMPL_BRAKE implements it]
