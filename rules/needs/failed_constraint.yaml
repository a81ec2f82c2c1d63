# yaml-language-server: $schema=../../schemas/rule.v1.schema.json
id: needs.failed_constraint
summary: A need meets the checks of each constraint that it lists.
why: By `needs_constraint_failed_options`, Sphinx warns of a failed check or stops the build.
for: {from: breaches, with: {kind: constraint}}
steps:
  - if: {has: is_advice}
    fail: "${need.id} fails ${asker}: ${text}"
    severity: warning
    help: ["${remark}", Make the check true.]
  - fail: "${need.id} fails ${asker}, which stops the build: ${text}"
    help: ["${remark}", Make the check true.]
examples:
  - options: {constraints: agreed}
    files:
      conf.py: |
        extensions = ["sphinx_needs"]
        needs_constraints = {"agreed": {"check": "status == 'done'", "severity": "LOW", "error_message": "Finish {{ id }}."}}
        needs_constraint_failed_options = {"LOW": {"on_fail": ["warn"]}}
    expect: fail
    says: Finish REQ_EXAMPLE.
  - options: {constraints: agreed}
    files: {conf.py: "extensions = ['sphinx_needs']\nneeds_constraints = {'agreed': {'check': 'status'}}"}
    expect: fail
    says: stops the build
  - options: {constraints: agreed, status: done}
    files: {conf.py: "extensions = ['sphinx_needs']\nneeds_constraints = {'agreed': {'check': 'status'}}"}
    expect: pass
