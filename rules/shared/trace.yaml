# yaml-language-server: $schema=../../schemas/shared.v1.schema.json
finders:
  # The configured code without its tests. A root with no needs has nothing to trace to.
  traced_files:
    from: {from: code_files, in: {from: project, where: {has: all_needs}}}
    where:
      not: {matches: {path: '(?:^|/)(?:tests?/|__tests__/|test_|conftest\.py$)|[_.](?:test|spec)\.[a-z]+$|Tests?\.java$'}}

  requirements_of_file: {from: all_needs, with: {code_paths: "${subject.path}"}}

steps:
  # A file that nothing covers is one finding, not one for each name in it.
  file_has_requirements:
    steps:
      - if: {not: {has: requirements_of_file}}
        skip: no requirement covers the file
